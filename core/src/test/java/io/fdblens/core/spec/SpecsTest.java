package io.fdblens.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.Problem;
import io.fdblens.core.keys.KeyText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecsTest {
  private static final String RESOURCE =
      """
      kind: Secret
      ---
      apiVersion: fdblens.io/v1alpha1
      kind: ProfileAnalyzer
      metadata: {name: orders, namespace: shop}
      spec:
        sampleRate: 1e-2 # one in a hundred
        bufferSize: 100Mi
        capture_mutation_values: yes
        prefixes: [/users, '\\x15\\x18', {tuple: [a, 1], name: A}, {directory: /shop/orders}]
      ---
      """;

  @TempDir Path dir;

  private Spec read(String yaml) throws IOException {
    return Specs.readConfig(Files.writeString(dir.resolve("spec.yaml"), yaml));
  }

  @Test
  void defaultsAreThoseOfTheManual() {
    Spec spec = Spec.defaults();
    assertThat(spec.retention()).isEqualTo(new Spec.Retention(30, 7, 90));
    assertThat(spec.readBudget().bytes()).isEqualTo(32_000_000);
    assertThat(spec.bufferSize().bytes()).isEqualTo(100_000_000);
    assertThat(spec.clickhouse().database()).isEqualTo("fdb_profiles");
    assertThat(spec.capturesValues()).isFalse();
    assertThat(spec.sampleRate()).isNull();
  }

  @Test
  void findsTheResourceAmongOtherDocuments() throws IOException {
    Spec spec = read(RESOURCE);
    assertThat(spec.clusterName()).isEqualTo("shop/orders");
    assertThat(spec.sampleRate()).isEqualTo(0.01);
    assertThat(spec.bufferSize().bytes()).isEqualTo(104_857_600);
    assertThat(spec.capturesValues()).isTrue();
    assertThat(spec.prefixes())
        .extracting(Prefix::label)
        .containsExactly("/users", "\\x15\\x18", "A", "shop/orders");
    assertThat(spec.prefixes().get(2).key()).isEqualTo(HexFormat.of().parseHex("0261001501"));
    assertThat(spec.prefixes().get(3).directoryPath()).containsExactly("shop", "orders");
  }

  @Test
  void aFileSavedOnWindowsMeansTheSame() throws IOException {
    assertThat(read("\uFEFF" + RESOURCE.replace("\n", "\r\n"))).isEqualTo(read(RESOURCE));
  }

  @Test
  void namesEveryMistakeWithItsLine() {
    assertThatThrownBy(
            () -> read("sample_rate: 0.1\nprefixes:\n- /a\n- '\\q'\nretention: {rollups: 0}\n"))
        .isInstanceOf(Problem.class)
        .hasMessageContainingAll(
            ":1: sample_rate: unknown field; write sampleRate",
            ":4: prefixes[1]: must be a key",
            ":5: retention.rollups");
  }

  @Test
  void refusesAFieldGivenTwice() {
    assertThatThrownBy(() -> read("sampleRate: 0.1\nsampleRate: 0.2\n"))
        .hasMessageContaining(":2: not valid YAML: found duplicate key sampleRate");
  }

  @Test
  void refusesAnAnchorThatContainsItself() throws IOException {
    assertThatThrownBy(() -> read("pod: {affinity: &a {x: *a}}"))
        .hasMessageContaining("contains itself");
    assertThat(read("pod: {labels: &a {x: z}, annotations: {<<: *a}}").pod().annotations())
        .containsEntry("x", "z");
  }

  @Test
  void doesNotRepeatAPasswordInAUrl() {
    assertThatThrownBy(() -> read("clickhouse: {url: 'http://me:hunter2@host:8123'}"))
        .hasMessageContaining("credentialsSecretRef")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesHighBytesThatYamlTurnedIntoLetters() throws IOException {
    assertThatThrownBy(() -> read("prefixes: [\"\\x15\\xe9\"]"))
        .hasMessageContaining("single quotes");
    assertThat(read("prefixes: [\"\\x15\\x18\"]").prefixes().get(0).key())
        .containsExactly(0x15, 0x18);
    assertThat(read("prefixes: [/café]").prefixes().get(0).key())
        .isEqualTo("/café".getBytes(UTF_8));
  }

  @Test
  void anyEscapedKeyIsAPrefix() {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      byte[] key = new byte[1 + random.nextInt(128)];
      random.nextBytes(key);
      Spec spec = Specs.config(Map.of("prefixes", List.of(KeyText.escape(key))));
      assertThat(spec.prefixes().get(0).key()).isEqualTo(key);
    }
    assertThat(Specs.config(Map.of("prefixes", List.of("k".repeat(512)))).prefixes()).hasSize(1);
  }

  @Test
  void aDamagedFileGivesASpecOrAProblem() throws IOException {
    Random random = new Random(2);
    String noise = "{}[]:,-'\"\\&*!|>#% \n\t0e.~";
    int refused = 0;
    for (int i = 0; i < 1000; i++) {
      StringBuilder yaml = new StringBuilder(RESOURCE);
      yaml.setCharAt(random.nextInt(yaml.length()), noise.charAt(random.nextInt(noise.length())));
      try {
        read(yaml.toString()).prefixes().forEach(prefix -> assertThat(prefix.label()).isNotEmpty());
      } catch (Problem problem) {
        assertThat(problem.getMessage()).contains("spec.yaml");
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 900);
  }

  @ParameterizedTest
  @CsvSource({
    "100M,100000000",
    "100MB,100000000",
    "100Mi,104857600",
    "100MiB,104857600",
    "1.5G,1500000000",
    "500k,500000",
    "500KB,500000",
    "2KiB,2048",
    "7B,7",
    "7,7"
  })
  void readsSizesInBothSpellings(String text, long bytes) {
    assertThat(Size.parse(text).bytes()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100m", "100 MB", "-1", "", "MB", "9999999999999T"})
  void refusesWhatIsNoSize(String text) {
    assertThatThrownBy(() -> Size.parse(text)).isInstanceOf(Problem.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a_b:C1@10.0.0.1:4500",
        "a:b@log-1.db.ns.svc.cluster.local:4500:tls,[::1]:4501:tls"
      })
  void findsTheConnectionStringInAClusterFile(String line) {
    assertThat(ConnectionString.parse("\uFEFF# DO NOT EDIT!\r\n" + line + " \r\n")).isEqualTo(line);
  }

  @Test
  void refusesAnEndlessListOfCoordinators() {
    assertThat(ConnectionString.parse("a:b@h:1" + ",h:1".repeat(63))).hasSize(259);
    assertThatThrownBy(() -> ConnectionString.parse("a:b@h:1" + ",h:1".repeat(1000)))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("up to 63 more");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# only this",
        "10.0.0.1:4500",
        "a:b@host",
        "a:b@host:70000",
        "a-b:c@host:1",
        "a:b@host:1,"
      })
  void refusesWhatIsNoClusterFile(String text) {
    assertThatThrownBy(() -> ConnectionString.parse(text)).isInstanceOf(Problem.class);
  }
}
