package io.fdblens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateCommandTest {
  private final StringWriter output = new StringWriter();
  private final String sample =
      Files.readString(
          Path.of(System.getProperty("fdblens.root"), "manifests/examples/profileanalyzer.yaml"));

  @TempDir Path dir;

  ValidateCommandTest() throws IOException {}

  private int validate(byte[] content) throws IOException {
    PrintWriter writer = new PrintWriter(output, true);
    return Main.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute("validate", Files.write(dir.resolve("a.yaml"), content).toString());
  }

  private int validate(String yaml) throws IOException {
    return validate(yaml.getBytes(StandardCharsets.UTF_8));
  }

  @Test
  void acceptsYamlAsPeopleWriteIt() throws IOException {
    String typed =
        "# ours\n---\nkind: Secret\n---\n"
            + sample.replace("0.01", "1e-2 # 1%").replace("100M", "100Mi")
            + "---\n";
    assertThat(validate("\uFEFF" + typed.replace("\n", "\r\n"))).isZero();
    assertThat(validate(typed.getBytes(StandardCharsets.UTF_16))).isZero();
    assertThat(validate("kind: List\nitems:\n-\n" + sample.indent(2))).isZero();
    assertThat(output.toString().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith("a.yaml: orders is valid"));
  }

  @Test
  void namesEachMistakeOfEachDocumentByItsLine() throws IOException {
    assertThat(
            validate(
                sample.replace("0.01", "10")
                    + "---\n"
                    + sample.replace("  bufferSize", "  buffer_size")))
        .isOne();
    assertThat(output.toString())
        .contains(
            "a.yaml:9: spec.sampleRate: must be a fraction",
            "a.yaml:32: spec.buffer_size: unknown field; write bufferSize");
  }

  @Test
  void aMisspeltKindOrAFileWithNothingToCheckDoesNotPass() throws IOException {
    assertThat(validate(sample.replace("ProfileAnalyzer", "ProfileAnalyser"))).isOne();
    assertThat(validate("sampleRate: 0.01\n")).isOne();
    assertThat(output.toString())
        .contains("kind: must be ProfileAnalyzer", "found no ProfileAnalyzer");
  }

  @Test
  void twoResourcesThatWouldCollideDoNotPass() throws IOException {
    String second = sample.replace("name: orders\n", "name: carts\n");

    assertThat(validate(sample + "---\n" + second)).isOne();
    assertThat(output.toString())
        .contains(
            "spec.clusterName: default/orders has the same cluster name",
            "spec.clusterFile: default/orders reads the same FoundationDB database");
    assertThat(
            validate(
                sample
                    + "---\n"
                    + second
                        .replace("prod-east", "carts")
                        .replace("orders-config", "carts-config")))
        .isZero();
  }
}
