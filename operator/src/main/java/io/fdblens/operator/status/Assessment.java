package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionStatus;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.api.LoweredRate;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one reconciliation found. The status is computed from it. */
public record Assessment(
    CheckResult ready,
    CheckResult schema,
    CheckResult ingester,
    CheckResult profiling,
    CheckResult history,
    @Nullable LoweredRate loweredRate,
    @Nullable Heartbeat heartbeat,
    @Nullable Claim claim) {

  private static final Duration LAG_WRITE_INTERVAL = Duration.ofMinutes(1);

  /**
   * An empty claim is left out, since the API server refuses to apply one over a claim that had
   * fields.
   */
  public Assessment {
    claim = Claim.NONE.equals(claim) ? null : claim;
  }

  /**
   * Ready repeats the worst of the schema, ingester and profiling results. Lost history does not
   * make it false, since rows still flow, but becomes its reason.
   */
  public static Assessment of(
      CheckResult schema,
      IngesterHealth ingester,
      CheckResult profiling,
      CheckResult history,
      @Nullable LoweredRate loweredRate,
      Claim claim,
      boolean suspended) {
    CheckResult worst =
        Stream.of(schema, ingester.result(), profiling)
            .max(Comparator.comparing(CheckResult::level))
            .orElseThrow();
    CheckResult headline =
        history.level() == CheckResult.Level.FAILED ? history : ingester.result();
    CheckResult ready =
        worst.level() == CheckResult.Level.OK
            ? CheckResult.ok(
                suspended ? "Suspended" : headline.reason(),
                headline.message() + "; " + profiling.message())
            : suspended
                ? CheckResult.pending("Suspended", "spec.suspend is set, and " + worst.message())
                : worst;
    return new Assessment(
        ready,
        schema,
        ingester.result(),
        profiling,
        history,
        loweredRate,
        ingester.heartbeat(),
        claim);
  }

  /** For a resource that could not be reconciled, so that its other conditions are unknown. */
  public static Assessment blocked(
      CheckResult why, @Nullable LoweredRate loweredRate, @Nullable Claim claim) {
    CheckResult unknown = CheckResult.pending(why.reason(), "not checked; see the Ready condition");
    return new Assessment(why, unknown, unknown, unknown, unknown, loweredRate, null, claim);
  }

  /** Returns {@code before} itself unless there is something worth writing. */
  public AnalyzerStatus toStatus(AnalyzerStatus before, long generation, Instant now) {
    if (isFirstPollPending(before, generation)) {
      return before;
    }
    String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
    boolean isReady = ready.level() == CheckResult.Level.OK;
    Conditions conditions = new Conditions(before, generation, time, new ArrayList<>());
    conditions.add(
        ConditionType.READY, isReady ? ConditionStatus.TRUE : ConditionStatus.FALSE, ready);
    if (!isReady) {
      conditions.add(
          StallingReason.includes(ready.reason())
              ? ConditionType.STALLED
              : ConditionType.RECONCILING,
          ConditionStatus.TRUE,
          ready);
    }
    conditions.add(ConditionType.SCHEMA, schema.level().conditionStatus, schema);
    conditions.add(ConditionType.INGESTER, ingester.level().conditionStatus, ingester);
    conditions.add(ConditionType.PROFILING, profiling.level().conditionStatus, profiling);
    conditions.add(ConditionType.HISTORY, history.level().conditionStatus, history);
    Double rate =
        heartbeat == null || heartbeat.reason().equals(Heartbeat.CLIENT_SAMPLING)
            ? null
            : heartbeat.sampleRate();
    Long lag =
        heartbeat == null || heartbeat.state() != Heartbeat.State.RUNNING
            ? null
            : Math.round(heartbeat.lagSeconds());

    boolean sameButForLag =
        before.equals(
            new AnalyzerStatus(
                generation,
                conditions.list(),
                rate,
                loweredRate,
                before.lagSeconds(),
                claim,
                before.lastUpdateTime()));
    // lastUpdateTime is rounded down to a second, so one is added.
    boolean recent =
        before.lastUpdateTime() != null
            && now.isBefore(
                Instant.parse(before.lastUpdateTime()).plus(LAG_WRITE_INTERVAL).plusSeconds(1));
    return sameButForLag && (recent || Objects.equals(lag, before.lagSeconds()))
        ? before
        : new AnalyzerStatus(generation, conditions.list(), rate, loweredRate, lag, claim, time);
  }

  /** A restarted operator keeps the last status until ClickHouse has answered it once. */
  private boolean isFirstPollPending(AnalyzerStatus before, long generation) {
    return schema.equals(ClickHouseState.NONE.schema())
        && before.observedGeneration() == generation
        && before
            .condition(ConditionType.SCHEMA)
            .filter(last -> !last.is(ConditionStatus.UNKNOWN))
            .isPresent();
  }

  private record Conditions(
      AnalyzerStatus before, long generation, String now, List<Condition> list) {
    void add(ConditionType type, ConditionStatus status, CheckResult result) {
      String since =
          before
              .condition(type)
              .filter(old -> old.is(status))
              .map(Condition::lastTransitionTime)
              .orElse(now);
      list.add(
          new Condition(
              type.toString(),
              status.toString(),
              result.reason(),
              result.message(),
              generation,
              since));
    }
  }
}
