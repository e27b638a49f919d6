package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.LoweredRate;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one reconciliation found, from which the status follows. */
public record Assessment(
    CheckResult ready,
    CheckResult schema,
    CheckResult ingester,
    CheckResult profiling,
    CheckResult history,
    @Nullable LoweredRate loweredRate,
    @Nullable Heartbeat heartbeat,
    @Nullable Claim claim) {

  /** For these and for invalid input, Flux and Argo CD fail at once. Other causes can pass. */
  private static final Set<String> STALLING =
      Set.of(
          "DuplicateDatabase",
          "DuplicateClusterName",
          Heartbeat.NAME_TAKEN,
          "NameTaken",
          "ObjectRefused",
          "PodRefused",
          "ImagePullFailed",
          "ImageTooOld",
          "OutOfMemory",
          "Crashed",
          "SchemaTooNew",
          "ClickHouseTooOld",
          "SeparateServers",
          "TopologyMismatch",
          "DatabaseInUse");

  private static final Duration LAG_WRITE_INTERVAL = Duration.ofMinutes(1);

  /**
   * Server-side apply turns an object that has lost all its fields into null, and then refuses it.
   */
  public Assessment {
    claim = Claim.NONE.equals(claim) ? null : claim;
  }

  /**
   * Ready takes the first of the worst verdicts. Rows still flow while some are lost, so a loss
   * leaves it true, and only gives its reason.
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

  /** Something kept the parts from being looked at. */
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
    conditions.add(Condition.READY, isReady ? "True" : "False", ready);
    if (!isReady) {
      conditions.add(
          stalls(ready.reason()) ? Condition.STALLED : Condition.RECONCILING, "True", ready);
    }
    conditions.add(Condition.SCHEMA, schema.level().conditionStatus, schema);
    conditions.add(Condition.INGESTER, ingester.level().conditionStatus, ingester);
    conditions.add(Condition.PROFILING, profiling.level().conditionStatus, profiling);
    conditions.add(Condition.HISTORY, history.level().conditionStatus, history);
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
    // The written time is cut to a second, hence the extra one.
    boolean recent =
        before.lastUpdateTime() != null
            && now.isBefore(
                Instant.parse(before.lastUpdateTime()).plus(LAG_WRITE_INTERVAL).plusSeconds(1));
    return sameButForLag && (recent || Objects.equals(lag, before.lagSeconds()))
        ? before
        : new AnalyzerStatus(generation, conditions.list(), rate, loweredRate, lag, claim, time);
  }

  /** A new operator has seen nothing yet, which is no news about the resource. */
  private boolean isFirstPollPending(AnalyzerStatus before, long generation) {
    return schema.equals(ClickHouseState.NONE.schema())
        && before.observedGeneration() == generation
        && before
            .condition(Condition.SCHEMA)
            .filter(last -> !last.status().equals("Unknown"))
            .isPresent();
  }

  private static boolean stalls(String reason) {
    return reason.startsWith("Invalid") || STALLING.contains(reason);
  }

  private record Conditions(
      AnalyzerStatus before, long generation, String now, List<Condition> list) {
    void add(String type, String status, CheckResult result) {
      String since =
          before
              .condition(type)
              .filter(old -> old.status().equals(status))
              .map(Condition::lastTransitionTime)
              .orElse(now);
      list.add(new Condition(type, status, result.reason(), result.message(), generation, since));
    }
  }
}
