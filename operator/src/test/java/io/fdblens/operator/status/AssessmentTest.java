package io.fdblens.operator.status;

import static io.fdblens.operator.TestingResources.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.operator.TestingResources;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AssessmentTest {
  private static final CheckResult FINE = CheckResult.ok("Fine", "fine");

  private static Assessment assess(CheckResult ingester, CheckResult profiling, double lag) {
    return Assessment.of(
        FINE,
        new IngesterHealth(ingester, TestingResources.heartbeat("p", "h", 0, "id", 0.1, lag)),
        profiling,
        FINE,
        null,
        Claim.NONE,
        false);
  }

  @Test
  void aWanderingLagIsWrittenAtMostOnceAMinute() {
    Random random = new Random(1);
    AnalyzerStatus status = AnalyzerStatus.NONE;
    List<Long> writes = new ArrayList<>();
    for (long millis = 900; millis < 600_000; millis += random.nextInt(3000)) {
      AnalyzerStatus next =
          assess(FINE, FINE, random.nextInt(20)).toStatus(status, 1, CREATED.plusMillis(millis));
      if (!next.equals(status)) {
        assertThat(millis)
            .isGreaterThanOrEqualTo(writes.isEmpty() ? 0 : writes.get(writes.size() - 1) + 60_000);
        writes.add(millis);
      }
      status = next;
    }
    assertThat(writes).hasSizeBetween(9, 10);
  }

  @Test
  void aTransitionTimeMovesOnlyWhenTheStatusFlips() {
    AnalyzerStatus first =
        assess(CheckResult.pending("Starting", ""), FINE, 0)
            .toStatus(AnalyzerStatus.NONE, 1, CREATED);
    AnalyzerStatus second =
        assess(CheckResult.failed("Crashed", ""), FINE, 0)
            .toStatus(first, 2, CREATED.plusSeconds(5));
    assertThat(second.condition(ConditionType.READY).get().lastTransitionTime())
        .isEqualTo("2026-01-01T00:00:00Z");
    assertThat(second.condition(ConditionType.INGESTER).get().lastTransitionTime())
        .isEqualTo("2026-01-01T00:00:05Z");
    assertThat(second.conditions()).allMatch(condition -> condition.observedGeneration() == 2);
    assertThat(first.conditions())
        .extracting(Condition::type)
        .contains("Reconciling")
        .doesNotContain("Stalled");
    assertThat(second.conditions())
        .extracting(Condition::type)
        .contains("Stalled")
        .doesNotContain("Reconciling");
  }

  @Test
  void aNewOperatorKeepsTheStatusUntilItHasLookedUnlessTheSpecChanged() {
    AnalyzerStatus ready = assess(FINE, FINE, 0).toStatus(AnalyzerStatus.NONE, 1, CREATED);
    Assessment blind =
        Assessment.of(
            ClickHouseState.NONE.schema(),
            new IngesterHealth(CheckResult.pending("Starting", ""), null),
            FINE,
            FINE,
            null,
            ready.claim(),
            false);
    assertThat(blind.toStatus(ready, 1, CREATED.plusSeconds(600))).isEqualTo(ready);
    assertThat(blind.toStatus(ready, 2, CREATED.plusSeconds(600)).isReady()).isFalse();
  }

  @Test
  void aFailureOutranksAWait() {
    assertThat(
            assess(CheckResult.pending("Starting", ""), CheckResult.failed("JobFailed", ""), 0)
                .ready()
                .reason())
        .isEqualTo("JobFailed");
  }
}
