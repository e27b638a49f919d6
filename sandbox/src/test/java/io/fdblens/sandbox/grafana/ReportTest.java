package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.testing.Roles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  @Test
  void thePackagedCommandReportsOnACaptureAndLeavesNothingBehind(@TempDir Path directory)
      throws Exception {
    Histories.dashboard();
    ScratchDirectory scratch = new ScratchDirectory(directory);
    Path temporary = scratch.directory("tmp").path();
    String text =
        scratch.run(
            Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary),
            List.of(
                Checkout.command().toString(),
                "report",
                "--capture",
                Histories.capture("release-2").toString()));
    assertThat(text)
        .contains(
            "2027-01-02 09:41:40 to 2027-01-02 09:45:10 UTC",
            "Sampled 74,253",
            "Hot atomic counter")
        .containsPattern(
            "Contended ranges\n.*\n.* shop/inventory \\(\"sku\", 1\\)\n.* /orders/hot/key\n")
        .doesNotContain("SECRET");
    try (var left = Files.list(temporary)) {
      assertThat(left).noneMatch(file -> file.getFileName().toString().startsWith("fdblens"));
    }
  }

  @Test
  void theDashboardRoleGetsTheDashboardsAnswers(@TempDir Path directory) throws Exception {
    String url = Histories.endpoint(Roles.DASHBOARD).url();
    ScratchDirectory scratch = new ScratchDirectory(directory);
    scratch.run(
        Map.of("CLICKHOUSE_USER", Roles.DASHBOARD),
        List.of(
            Checkout.command().toString(),
            "report",
            "--clickhouse",
            url,
            "--cluster-name",
            "release",
            "--since",
            "2027-01-02 09:43:25",
            "--datacenter",
            "dc-east",
            "--top",
            "3",
            "--format",
            "json",
            "-o",
            "report.json"));
    JsonNode report = Sources.JSON.readTree(scratch.read("report.json"));
    Screen screen =
        Screen.RELEASE.between(Histories.RELEASE, Histories.END).choosing("datacenter", "dc-east");
    assertThat(report.get("patterns").findValuesAsText("sampled"))
        .isEqualTo(screen.texts("overview: Patterns by Load", "sampled").subList(0, 3));
    assertThat(report.at("/contended_ranges/0/key_text").asText()).isEqualTo("/orders/hot/key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nobody  | report | choose a cluster
          release | report --since yesterday                    | is not a time
          release | report --since 1h --until 2h                | --since must be before --until
          release | report --top 0                              | --top must be between
          release | report --capture a.gz                       | either --clickhouse or a source
          release | compare --at 1h --window 10                 | is not a duration
          release | compare --at 1h --key /a                    | --key cannot narrow
          release | report --key a\\q                           | write \\xNN for a byte
          release | attempt checkout                            | has 16 characters
          """)
  void badUsageGetsOneLine(String cluster, String arguments, String message) {
    Run run = Run.on(cluster, arguments);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.error()).hasLineCount(1).contains(message);
  }
}
