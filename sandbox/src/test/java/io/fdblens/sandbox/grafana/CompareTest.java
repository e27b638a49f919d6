package io.fdblens.sandbox.grafana;

import static io.fdblens.core.keys.KeyText.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.MoreCollectors;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CompareTest {
  private static final String GATE = "compare --fail-on-regression --format json ";
  private static final Supplier<Run> RELEASE =
      Suppliers.memoize(() -> Run.on("release", GATE + "--at 2027-01-02T09:43:25Z --window 100s"));

  /** Five minutes each: steady, sampled ten times less, three times slower, twice as busy. */
  @BeforeAll
  static void deploy() {
    Histories.invent(
        "deploys",
        capture -> {
          capture.settings(1, 0.01, 100_000_000);
          capture.settings(300_000_000, 0.001, 100_000_000);
          Random random = new Random(7);
          play(capture, random, 0, 1000 * 0.01, 0.002);
          play(capture, random, 1, 1000 * 0.001, 0.002);
          play(capture, random, 2, 1000 * 0.001, 0.008);
          play(capture, random, 3, 2500 * 0.001, 0.008);
        });
  }

  private static void play(
      CaptureBuilder capture, Random random, int phase, double samplesPerSecond, double latency) {
    List<RecordBuilder> records = new ArrayList<>();
    for (double second = 0.1; second < 299; second += random.nextExponential() / samplesPerSecond) {
      records.add(
          capture
              .attempt((long) ((300 * phase + second) * 1e6))
              .get(
                  parse("/app/" + random.nextInt(1_000_000)),
                  10,
                  latency * random.nextExponential()));
    }
    capture.flush((phase + 1) * 300_000_000L, records);
  }

  @Test
  void theReleaseFailsTheGateWithItsKeyAndShapeFirst() {
    Run run = RELEASE.get();
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.error()).contains("worse after the release", "/orders/hot/key").hasLineCount(1);
    JsonNode report = run.json();
    assertThat(report.at("/load/0/subject").asText()).isEqualTo("next_order_number");
    assertThat(report.at("/load/0/verdict").asText()).isEqualTo("new");
    for (String section : List.of("conflicts", "hot_keys")) {
      assertThat(report.at("/" + section + "/0/subject").asText()).isEqualTo("/orders/hot/key");
      assertThat(report.at("/" + section + "/0/verdict").asText()).isEqualTo("worse");
    }
  }

  @Test
  void lessWorkIsNotBetter() {
    JsonNode report = RELEASE.get().json();
    // By release.truth.json, committed checkouts fell by more than a third.
    assertThat(verdictOn("checkout", report.get("load"))).isEqualTo("less work");
    assertThat(verdictOn("checkout", report.get("commits"))).isEqualTo("worse");
    assertThat(verdictOn("shop/inventory (\"sku\", 1)", report.get("conflicts")))
        .isEqualTo("less work");
  }

  @Test
  void aFilterThatLeavesOneSideEmptyGivesTrueShares() {
    JsonNode report =
        Run.on("release", GATE + "--at 1798883005 --window 100s --pattern /orders/hot/key").json();
    assertThat(report.findValues("impact")).isNotEmpty().allMatch(share -> share.asDouble() <= 1);
    assertThat(verdictOn("next_order_number", report.get("load"))).isEqualTo("new");
  }

  private static String verdictOn(String subject, JsonNode rows) {
    return rows.valueStream()
        .filter(row -> row.get("subject").asText().equals(subject))
        .collect(MoreCollectors.onlyElement())
        .get("verdict")
        .asText();
  }

  @Test
  void twoHalvesOfTheCalmPhasePass() {
    Run run = Run.on("release", GATE + "--at 1798882950 --window 45s");
    assertThat(run.exit()).as(run.error()).isZero();
    assertThat(verdicts(run.json()))
        .contains("same")
        .isSubsetOf("pass", "same", "unclear", "too few samples");
  }

  @Test
  void aNewSampleRateIsNoChange() {
    Run run = atPhase(1);
    assertThat(run.exit()).as(run.error()).isZero();
    assertThat(verdicts(run.json())).containsOnly("pass", "same");
    assertThat(run.json().at("/load/0/after").asDouble())
        .isCloseTo(1000 * 0.003, withinPercentage(20));
  }

  @Test
  void slowerAttemptsAndMoreTrafficAreToldApart() {
    assertThat(atPhase(2).json().get("latency").findValuesAsText("verdict")).containsOnly("worse");
    JsonNode busier = atPhase(3).json();
    assertThat(busier.get("load").findValuesAsText("verdict")).containsOnly("worse");
    assertThat(busier.get("latency").findValuesAsText("verdict")).containsOnly("same");
  }

  @Test
  void aWindowThatHistoryDoesNotFillIsNoRegressionAndNoPass() {
    Run run = Run.on("release", "compare --at 1798882950 --window 2m");
    assertThat(run.output())
        .startsWith("Verdict: cannot judge")
        .contains("warning: History covers only 45 of the 120 seconds before the release")
        .containsPattern("same .*\\(all\\)");
  }

  @Test
  void aSideIsCutAtBothEndsOfTheHistory() {
    assertThat(
            Run.on("deploys", "compare --window 5m --at " + Histories.ORIGIN.plusSeconds(1400))
                .output())
        // The last flush ends the capture, so the edge of history is estimated within its 10 s.
        .containsPattern("covers only (9\\d|100) of the 300 seconds before")
        .contains("covers only 0 of the 300 seconds after");
  }

  @Test
  void aGapIsWarnedOf() {
    Screen wrap = Screen.of("wrap");
    assertThat(Run.on("wrap", "compare --window 5m --at " + wrap.to().minusSeconds(40)).output())
        .contains("warning: History has 1 gap");
  }

  @Test
  void theGateDoesNotPassOnWhatItHasNotSeen() {
    Run empty = Run.on("deploys", GATE + "--window 1m --at " + Histories.ORIGIN.plusSeconds(1200));
    assertThat(empty.exit()).isEqualTo(1);
    assertThat(empty.error()).contains("cannot judge", "0 of the 60 seconds after");
    Run early = Run.on("release", GATE + "--at now");
    assertThat(early.exit()).isEqualTo(2);
    assertThat(early.error()).contains("--wait");
  }

  /** Those of the release and of each row. */
  private static List<String> verdicts(JsonNode report) {
    return report
        .valueStream()
        .flatMap(JsonNode::valueStream)
        .filter(row -> row.has("verdict"))
        .map(row -> row.get("verdict").asText())
        .toList();
  }

  private static Run atPhase(int phase) {
    return Run.on(
        "deploys", GATE + "--window 5m --at " + Histories.ORIGIN.plusSeconds(300L * phase));
  }
}
