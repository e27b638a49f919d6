package io.fdblens.operator.status;

import static io.fdblens.operator.TestingResources.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.spec.Spec;
import io.fdblens.operator.TestingResources;
import io.fdblens.operator.api.LoweredRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Simulates clients whose samples arrive 10 s late, and an operator that looks every 15 s. */
class SampleCeilingTest {
  private static final int CEILING = 50;
  private static final Spec SPEC =
      TestingResources.workloads("sampleRate: 0.1, maxSamplesPerSecond: " + CEILING).spec();

  private record Step(int second, double rate) {}

  private static List<Step> steps(long seed, int seconds, IntToDoubleFunction attemptsPerSecond) {
    Random random = new Random(seed);
    TreeMap<Long, Double> estimates = new TreeMap<>();
    List<Step> steps = new ArrayList<>();
    LoweredRate lowered = null;
    double rate = 0.1;
    for (int now = 0; now < seconds; now++) {
      double mean = attemptsPerSecond.applyAsDouble(now) * rate;
      double samples = Math.max(0, mean + Math.sqrt(mean) * random.nextGaussian());
      estimates.merge(now / 10 * 10L, samples / rate, Double::sum);
      if (now % 15 == 0) {
        PeakTraffic traffic = PeakTraffic.of(estimates.subMap(now - 180L, now - 19L));
        lowered = SampleCeiling.choose(SPEC, lowered, traffic, false, CREATED.plusSeconds(now));
        if (ProfilingPlan.rate(SPEC, lowered) != rate) {
          rate = ProfilingPlan.rate(SPEC, lowered);
          steps.add(new Step(now, rate));
        }
      }
    }
    return steps;
  }

  @Test
  void aTwentyfoldSurgeTakesAtMostTwoStepsDownAndTwoBack() {
    for (int start = 300; start < 330; start++) {
      int from = start;
      List<Step> steps = steps(start, 1800, now -> now >= from && now < 900 ? 6000 : 300);

      List<Step> down = steps.stream().filter(step -> step.second() < 900).toList();
      assertThat(down).hasSizeBetween(1, 2).allMatch(step -> step.second() < from + 90);
      assertThat(6000 * down.get(down.size() - 1).rate()).isBetween(0.3 * CEILING, 1.0 * CEILING);
      assertThat(steps.size() - down.size()).isBetween(1, 2);
      assertThat(steps.get(steps.size() - 1).rate()).isEqualTo(0.1);
      assertThat(steps.get(down.size()).second()).isBetween(900 + 150, 900 + 210);
    }
  }

  @Test
  void steadyTrafficOfAnySizeDoesNotMakeTheRateOscillate() {
    for (int attempts = 100; attempts < 5000; attempts += attempts / 20) {
      int steady = attempts;
      List<Step> steps = steps(attempts, 3600, now -> steady);

      assertThat(steps).as("at %d a second", steady).hasSizeLessThanOrEqualTo(steady < 420 ? 0 : 3);
    }
  }

  @Test
  void withoutNewsTheChoiceStandsButNeverAboveTheSpec() {
    LoweredRate held = new LoweredRate(0.025, 1500, CREATED.toString());
    Spec lower = TestingResources.workloads("sampleRate: 0.01, maxSamplesPerSecond: 50").spec();
    Spec unlimited = TestingResources.workloads("sampleRate: 0.1").spec();

    assertThat(SampleCeiling.choose(SPEC, held, null, false, CREATED.plusSeconds(9999)))
        .isEqualTo(held);
    assertThat(SampleCeiling.choose(lower, held, null, true, CREATED)).isNull();
    assertThat(SampleCeiling.choose(unlimited, held, null, true, CREATED)).isNull();
  }
}
