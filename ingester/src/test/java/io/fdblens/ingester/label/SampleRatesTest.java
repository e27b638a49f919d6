package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.SampleRates.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.ProfilingSettings.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

class SampleRatesTest {
  private static final long SECOND = 1_000_000;

  private SampleRates rates = new SampleRates(SampleRates.State.NONE);

  private void observe(int second, double rate, Change... history) {
    rates.observe(
        new ProfilingSettings("", rate, true, 1000, 0, List.of(history)), second * SECOND);
    rates = new SampleRates(rates.state());
  }

  private static Change change(int second, Double rate) {
    return new Change(second * SECOND, rate, rate == null ? null : 1000L);
  }

  private double at(int second) {
    return rates.of(second * SECOND, 10_000 * SECOND);
  }

  @Test
  void aBacklogGetsTheRatesOfItsOwnTime() {
    observe(900, 0.1, change(100, 0.5), change(200, 0.1));

    assertThat(List.of(at(50), at(150), at(250))).containsExactly(UNKNOWN, 0.5, 0.1);
  }

  @Test
  void remembersChangesThatTheClusterHasForgotten() {
    observe(250, 0.1, change(100, 0.5), change(200, 0.1));
    observe(450, 0.3, change(200, 0.1), change(300, 0.2), change(400, 0.3));

    assertThat(List.of(at(150), at(260), at(350), at(450))).containsExactly(0.5, 0.1, 0.2, 0.3);
  }

  @Test
  void doesNotGuessAcrossChangesThatItMayHaveMissed() {
    observe(150, 0.5, change(100, 0.5));
    observe(900, 0.3, change(600, 0.1), change(700, 0.2), change(800, 0.3));

    assertThat(List.of(at(120), at(400), at(650))).containsExactly(0.5, UNKNOWN, 0.1);
  }

  @Test
  void changesToOtherSettingsLeaveTheRateAlone() {
    observe(900, 0.1, change(600, null), change(700, null), change(800, null));

    assertThat(List.of(at(500), at(650), at(850))).containsExactly(UNKNOWN, 0.1, 0.1);
  }

  @Test
  void anAttemptSampledJustBeforeProfilingEndedKeepsItsRate() {
    observe(900, 0, change(100, 0.5), change(200, 0.0));

    assertThat(List.of(at(201), at(300))).containsExactly(0.5, UNKNOWN);
  }

  @Test
  void withNoHistoryARateHoldsOnlyWhileItIsWatched() {
    observe(100, 0.5);
    observe(200, 0.5);
    observe(202, 0.2);
    observe(900, 0.1);

    assertThat(List.of(at(50), at(150), at(202), at(500), at(950)))
        .containsExactly(UNKNOWN, 0.5, 0.2, UNKNOWN, 0.1);
  }

  @Test
  void anAttemptWithNoReadVersionIsWeightedOnlyIfTheRateWasSteady() {
    observe(900, 0.1, change(100, 0.5), change(200, 0.1));

    assertThat(rates.of(0, 150 * SECOND)).isEqualTo(0.5);
    assertThat(rates.of(0, 205 * SECOND)).isEqualTo(UNKNOWN);
  }
}
