package io.fdblens.sandbox.grafana;

import static io.fdblens.sandbox.grafana.Histories.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.testing.Roles;
import io.fdblens.testing.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The status panel and the alerts. */
class HealthTest {
  private static final String HEARTBEAT =
      """
      INSERT INTO heartbeats (cluster, event_time, instance, state, message, live, lag_seconds, headroom_seconds, buffer_bytes, size_limit)
      SELECT {cluster:String}, toDateTime({time:UInt32}), {state:String}, {state:String}, 'FoundationDB is unreachable', true, {lag:Float64}, 100, 5000, 9000
      """;

  @Test
  void anEmptyWindowSaysWhy() {
    Histories.invent(
        "switched",
        capture -> {
          capture.settings(1, 0.01, 1_000_000);
          capture.flush(20_000_000, List.of(capture.attempt(15_000_000).get("/app/a")));
          Rows.chunks(120_000_000, "0123456789abcdef", "", new byte[] {1, 2, 3})
              .forEach(capture::chunk);
          capture.settings(300_000_000, 0, 1_000_000).until(600_000_000);
        });
    assertThat(status("switched", 0, 60))
        .startsWith("ok: 2 operations were sampled in this window, and no loss is recorded.")
        .contains("note: History covers 50 of the 60 seconds", "Only 1 attempt was sampled");
    assertThat(status("switched", 100, 200))
        .contains("(undecodable), of about 1 record", "Nothing was sampled");
    assertThat(status("switched", 200, 280))
        .startsWith("warning: Nothing was sampled")
        .contains("History runs from 2026-06-01 00:00:10 UTC");
    assertThat(status("switched", 400, 500)).startsWith("error: Profiling was off in all");
    assertThat(status("nobody", 0, 60)).startsWith("error: No ingester has reported");
    assertThat(status(Screen.RELEASE.choosing("prefix", "/nothing")))
        .contains("passes the filters");
    assertThat(status(Screen.of("wrap"))).contains("1 gap in this window (trimmed)");
  }

  @Test
  void anUnknownRateGivesCountsAndNoEstimates() {
    Histories.invent(
        "unrated",
        capture ->
            capture.flush(
                20_000_000, List.of(capture.attempt(15_000_000).get("/app/a").get("/app/a"))));
    Screen screen = Screen.of("unrated");
    assertThat(status(screen)).contains("The sample rate of 3 of 3 sampled operations is unknown");
    for (String panel :
        List.of("overview: Operations", "overview: Shapes by Load", "keys: Hot read keys")) {
      JsonNode row = screen.rows(panel).get(0);
      assertThat(row.get("sampled").asLong()).isPositive();
      assertThat(row.get("estimate").isNull()).isTrue();
      assertThat(row.path("load").isNumber()).isFalse();
    }
  }

  @Test
  void aSilentOrFailingIngesterIsNamedAndANewOneIsNot() {
    Histories.dashboard(); // Loading the captures must not age the heartbeats.
    Instant now = Instant.now();
    beat("down", now.minusSeconds(300), "RUNNING", 0);
    beat("down", now, "STANDBY", 0);
    beat("failing", now, "FAILING", 400);
    beat("keeping-up", now, "RUNNING", 20);
    Screen down = Screen.of("down", now.minusSeconds(60), now.plusSeconds(1));
    assertThat(status(down)).startsWith("error: The ingester is down");
    Screen failing = down.typing("cluster", "failing");
    assertThat(status(failing))
        .contains(
            "error: The ingester is failing: FoundationDB is unreachable",
            "6 minutes and 40 seconds behind");
    assertThat(failing.texts("pipeline: Lag", "lag")).containsExactly("400");
    assertThat(failing.texts("pipeline: Buffer use", "buffer_bytes")).containsExactly("5000");
    beat("new", Instant.now(), "STARTING", 0);
    assertThat(status(down.typing("cluster", "new")))
        .startsWith("warning: Nothing has been sampled yet");
    assertThat(firing("ingester-silent", now, "cluster")).containsExactly("down");
    assertThat(firing("ingester-behind", now, "cluster")).containsExactly("failing");
  }

  @Test
  void aLossFiresWhenItIsFoundAndThenEnds() {
    Instant found =
        Instant.ofEpochSecond(
            Histories.query(
                    "SELECT toUInt32(max(recorded_at)) AS at FROM history_gaps WHERE cluster = 'wrap'")
                .get(0)
                .get("at")
                .asLong());
    assertThat(firing("history-lost", found, "cluster")).contains("wrap").doesNotContain("release");
    assertThat(firing("history-lost", found.plusSeconds(1000), "cluster")).doesNotContain("wrap");
  }

  @Test
  void theConflictShareFiresOnTheShopAndNotOnAFewConflicts() {
    assertThat(firing("conflict-share", Histories.END, "cluster")).contains("release");
    assertThat(firing("conflict-share", Scenario.CONTENDED.screen().to(), "cluster")).isEmpty();
  }

  @Test
  void aHotKeyFiresOnlyIfItIsNew() {
    Screen hot = Scenario.HOT_KEY.screen();
    assertThat(firing("new-hot-key", hot.from().plusSeconds(400), "key_text"))
        .containsExactly("/app/settings/all");
    // An hour later the key has been busy for a quarter of the history, and is not as busy now.
    assertThat(firing("new-hot-key", Scenario.WARM_KEY.screen().to(), "key_text")).isEmpty();
    // The shop has hot keys, but no earlier day to compare with.
    assertThat(firing("new-hot-key", Histories.END, "key_text")).isEmpty();
  }

  /** Applies the rule's own threshold to the one number of each row, and gives a label of each. */
  private static List<String> firing(String rule, Instant at, String label) {
    double threshold =
        Sources.yaml("grafana/provisioning/alerting/fdblens.yaml")
            .at("/groups/0/rules")
            .valueStream()
            .filter(one -> one.get("uid").asText().equals("fdblens-" + rule))
            .mapToDouble(one -> one.at("/data/1/model/conditions/0/evaluator/params/0").asDouble())
            .sum();
    return new Screen(at.minusSeconds(600), at, Map.of())
        .rows("alerts: fdblens-" + rule).stream()
            .filter(
                row ->
                    row.valueStream()
                        .anyMatch(cell -> cell.isNumber() && cell.asDouble() > threshold))
            .map(row -> row.get(label).asText())
            .toList();
  }

  private static void beat(String cluster, Instant time, String state, double lag) {
    try (ClickHouse clickHouse = new ClickHouse(Histories.endpoint(Roles.INGESTER))) {
      clickHouse.execute(
          HEARTBEAT,
          Map.of("cluster", cluster, "time", time.getEpochSecond(), "state", state, "lag", lag));
    }
  }

  private static String status(String cluster, int from, int to) {
    return status(Screen.of(cluster, ORIGIN.plusSeconds(from), ORIGIN.plusSeconds(to)));
  }

  private static String status(Screen screen) {
    return screen.rows("overview: Status").stream()
        .map(row -> row.get("level").asText() + ": " + row.get("message").asText())
        .collect(Collectors.joining("\n"));
  }
}
