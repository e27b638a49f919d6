package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.run.LossWarning.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossWarningTest {
  private static final double BUDGET = 50_000;

  private final LossWarning warning = new LossWarning();

  private String at(double now) {
    return warning.at(now).map(said -> said.reason() + ": " + said.message()).orElse("none");
  }

  @ParameterizedTest
  @CsvSource({
    "  2, 600,  1000, 100, none",
    "  2, NaN,     0, 100, none",
    "590, 600,  1000,  20, none",
    "400, 600, 90000,  40, HistoryAtRisk.*raise readBudget.*",
    "400, 600,  1000,  40, HistoryAtRisk.*pod.resources.*",
    "  2,  12,  1000,  40, HistoryAtRisk.*raise bufferSize.*"
  })
  void onlyALastingRiskIsReportedWithItsRemedy(
      double lag, double span, double pace, int seconds, String expected) {
    for (int now = 0; now <= seconds; now += 2) {
      warning.polled(new Buffer(lag, span, pace), BUDGET, now);
    }
    assertThat(at(seconds)).matches(expected);
  }

  @Test
  void aLossIsReportedForFiveMinutesAndANewClusterIsNone() {
    warning.lost("replaced", 0);
    assertThat(at(1)).isEqualTo("none");

    warning.lost("incomplete", 10);
    warning.lost("trimmed", 10);

    assertThat(at(300)).startsWith("LosingHistory").contains("trimmed", "raise bufferSize");
    assertThat(at(311)).isEqualTo("none");
  }
}
