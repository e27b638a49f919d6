package io.fdblens.sandbox.grafana;

import static io.fdblens.sandbox.grafana.Histories.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Made-up histories with parts missing. Times are seconds after the origin. */
class CoverageTest {
  private static final long SECOND = 1_000_000;
  private static final long NO_TRIM = 1_000_000_000;

  /** Each of ten clients flushes every 10 s, in its own second. */
  private static void steady(
      CaptureBuilder capture, int firstFlush, int lastFlush, int samples, IntPredicate sampled) {
    Random random = new Random(firstFlush);
    for (int flush = firstFlush; flush <= lastFlush; flush++) {
      List<RecordBuilder> records = new ArrayList<>();
      for (int i = 0; i < samples; i++) {
        long version = (long) ((flush - 10 + 10 * (i + random.nextDouble()) / samples) * SECOND);
        if (version > 0 && sampled.test((int) (version / SECOND))) {
          records.add(capture.attempt(version).get("/app/" + random.nextInt(1_000_000)));
        }
      }
      capture.flush(flush * SECOND, records);
    }
  }

  @Test
  void steadyTrafficIsFlatFromATrimmedStartToAnUnflushedEnd() {
    Histories.invent(
        "edges", capture -> steady(capture.settings(1, 0.1, 1000), 43, 106, 50, second -> true));

    Screen whole = Screen.of("edges");
    assertThat(rate(whole)).isCloseTo(500, withinPercentage(3));
    assertThat(rate(between("edges", 76, 106))).isCloseTo(500, withinPercentage(5));
    assertThat(rate(between("edges", 0, 3600))).isCloseTo(500, withinPercentage(3));
    assertThat(whole.choosing("operation", "get").rows("overview: Throughput by operation"))
        .map(point -> point.get("Value"))
        .filteredOn(JsonNode::isNumber)
        .hasSizeGreaterThanOrEqualTo(6)
        .allSatisfy(value -> assertThat(value.asDouble()).isCloseTo(500, withinPercentage(13)));
  }

  @Test
  void timeWithProfilingOffIsLeftOutAndIdleTimeIsNot() {
    Histories.invent(
        "paused",
        capture -> {
          capture.settings(1, 0.1, NO_TRIM).settings(60 * SECOND, 0, NO_TRIM);
          capture.settings(120 * SECOND, 0.1, NO_TRIM);
          steady(capture, 1, 190, 20, second -> second < 60 || (second >= 120 && second < 180));
          capture.until(310 * SECOND);
        });

    assertThat(rate(between("paused", 0, 180))).isCloseTo(200, withinPercentage(3));
    assertThat(rate(between("paused", 120, 240))).isCloseTo(100, withinPercentage(3));
    assertThat(between("paused", 0, 180).texts("overview: Status", "message"))
        .anyMatch(message -> message.startsWith("History covers 120 of the 180 seconds"));
  }

  @Test
  void aGapLeavesRatesTrueAndTheGateUnableToJudge() {
    Histories.invent(
        "trimmed", capture -> steady(capture.settings(1, 0.01, 1000), 1, 110, 30, at -> at < 100));
    Histories.invent(
        "trimmed", 2, capture -> steady(capture.settings(1, 0.01, 1000), 180, 210, 90, at -> true));

    assertThat(rate(between("trimmed", 170, 210))).isCloseTo(9000, withinPercentage(5));
    Run run =
        Run.on(
            "trimmed",
            "compare --fail-on-regression --window 100s --at " + ORIGIN.plusSeconds(100));
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.output()).startsWith("Verdict: cannot judge");
    assertThat(run.error()).containsPattern("cannot judge.* [23]\\d of the 100 seconds after");
  }

  @Test
  void aFastClockDoesNotMoveTheDefaultWindow() {
    Histories.invent(
        "fast-clock",
        capture -> {
          steady(capture.settings(1, 0.01, NO_TRIM), 1, 3610, 1, second -> second < 3600);
          long version = 3605 * SECOND;
          RecordBuilder ahead = new RecordBuilder(capture.time(version) + 58 * 60);
          capture.flush(3611 * SECOND, List.of(ahead.getVersion(version).get("/app/1")));
        });

    Screen whole = Screen.of("fast-clock");
    assertThat(whole.to()).isBeforeOrEqualTo(ORIGIN.plusSeconds(3620));
    assertThat(whole.sum("overview: Operations", "rate")).isCloseTo(200, withinPercentage(3));
  }

  @Test
  void aCounterAmongManyReadsIsHotInAnyWindowAndIsNotNew() {
    Histories.invent(
        "counter",
        capture -> {
          capture.settings(1, 0.01, NO_TRIM);
          Random random = new Random(3);
          for (int second = 0; second < 3900; second += second == 299 ? 3301 : 1) {
            long version = second * SECOND + 1000;
            List<RecordBuilder> records = new ArrayList<>();
            RecordBuilder reader = capture.attempt(version);
            for (int i = 0; i < 400; i++) {
              reader.pause(-0.001).get("/app/u/" + random.nextInt(1_000_000));
            }
            records.add(reader);
            for (int i = 0; i < 4; i++) {
              String key = i == 0 ? "/app/counter" : "/app/w/" + random.nextInt(1_000_000);
              records.add(capture.attempt(version).set(key).commit(version + 500));
            }
            capture.flush(version + SECOND / 2, records);
          }
        });

    for (Screen screen : List.of(between("counter", 3600, 3900), between("counter", 0, 3900))) {
      assertThat(screen.rows("overview: Findings"))
          .singleElement()
          .satisfies(
              row -> {
                assertThat(row.get("subject").asText()).isEqualTo("/app/counter");
                assertThat(row.get("evidence").asText())
                    .startsWith("25% of all writes, about 100 a second");
              });
    }
    assertThat(between("counter", 0, 3960).texts("alerts: fdblens-new-hot-key", "cluster"))
        .doesNotContain("counter");
  }

  @Test
  void aShortIncidentIsFoundAndDatedInALongWindowWithItsLikeInTheBackground() {
    Histories.invent(
        "blip",
        capture -> {
          capture.settings(1, 0.01, NO_TRIM);
          Random random = new Random(5);
          for (int second = 0; second < 3600; second++) {
            double losing = second >= 2000 && second < 2060 ? 0.5 : 0.005;
            List<RecordBuilder> records = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
              long version = second * SECOND + 1000 + 200_000L * i;
              boolean loses = random.nextDouble() < losing;
              String key = loses ? "/app/seat/7" : "/app/seat/" + random.nextInt(1_000_000);
              RecordBuilder record = capture.attempt(version).get(key).set(key);
              records.add(loses ? record.failCommit(1020) : record.commit(version + 500));
            }
            capture.flush((second + 1) * SECOND, records);
          }
        });

    JsonNode finding = Screen.of("blip").rows("overview: Findings").get(0);
    assertThat(finding.get("severity").asText()).isEqualTo("high");
    assertThat(finding.get("subject").asText()).isEqualTo("/app/seat/7");
    assertThat(finding.get("during").asText())
        .startsWith("from 2026-06-01 00:33:20 to 2026-06-01 00:34:20");
  }

  private static Screen between(String cluster, int from, int to) {
    return Screen.of(cluster, ORIGIN.plusSeconds(from), ORIGIN.plusSeconds(to));
  }

  private static double rate(Screen screen) {
    return screen.sum("overview: Attempts", "attempt_rate");
  }
}
