package io.fdblens.operator.status;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionStatus;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.api.LoweredRate;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.ObjectLabels;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The next step towards the wanted profiling settings. A resource's Jobs all have one name, and a
 * Job is deleted with its pod before the next is made, so two never run at once.
 */
public record ProfilingPlan(Step step, CheckResult result) {
  private static final String APPLYING = "Applying";
  private static final String ADJUSTING = "AdjustingRate";
  public static final String RATE_LOWERED = "RateLowered";
  public static final Duration RETRY_AFTER = Duration.ofSeconds(15);

  /** A heartbeat this soon after a Job may still report the settings from before the Job. */
  private static final Duration PROPAGATION_TIME = Duration.ofSeconds(5);

  public enum Step {
    NONE,
    CREATE,
    DELETE
  }

  /** What is known of the Job and the cluster. */
  public record Observed(
      @Nullable Job job,
      List<Pod> pods,
      @Nullable Heartbeat heartbeat,
      ClickHouseState state,
      Instant now) {}

  /** The rate that is wanted on the cluster. */
  public static double rate(Spec spec, @Nullable LoweredRate lowered) {
    return lowered == null ? requireNonNull(spec.sampleRate()) : lowered.sampleRate();
  }

  public static ProfilingPlan of(
      Spec spec, @Nullable LoweredRate lowered, Job wanted, Observed observed) {
    double rate = rate(spec, lowered);
    String settings = describe(rate, spec.bufferSize().bytes());
    CheckResult applying =
        CheckResult.pending(
            APPLYING, "Job %s is setting %s".formatted(wanted.getMetadata().getName(), settings));
    Job job = observed.job();
    if (job == null || job.isMarkedForDeletion()) {
      return new ProfilingPlan(job == null ? Step.CREATE : Step.NONE, applying);
    }
    if (!same(job, wanted, ObjectLabels.SETTINGS)) {
      return new ProfilingPlan(Step.DELETE, applying);
    }
    JobProgress progress = JobProgress.of(job, observed.pods());
    Heartbeat beat = observed.heartbeat();
    if (beat != null && beat.state() != Heartbeat.State.RUNNING) {
      // An ingester that is not running reports the last settings that it saw, which may be old.
      beat = null;
    }
    if (progress.ended() != null && beat != null && inForce(spec, rate, beat)) {
      return new ProfilingPlan(
          Step.NONE,
          lowered == null
              ? CheckResult.ok("InForce", settings + " is in force")
              : CheckResult.ok(
                  RATE_LOWERED,
                  "%s is in force, below sampleRate, to keep about %d attempts a second under maxSamplesPerSecond %d"
                      .formatted(
                          settings, lowered.attemptsPerSecond(), spec.maxSamplesPerSecond())));
    }
    boolean outdated = !same(job, wanted, ObjectLabels.HASH);
    if (progress.ended() == null || progress.failure() != null) {
      boolean due =
          progress.ended() != null && observed.now().isAfter(progress.ended().plus(RETRY_AFTER));
      return new ProfilingPlan(
          outdated || due ? Step.DELETE : Step.NONE,
          outdated || progress.failure() == null ? applying : progress.failure());
    }
    if (beat == null
        || beat.sampleRate() == null
        || observed
            .state()
            .writtenAt(beat)
            .isBefore(progress.ended().plus(propagationTime(beat)))) {
      return new ProfilingPlan(
          Step.NONE,
          CheckResult.pending("Confirming", "waiting for the ingester to see " + settings));
    }
    return new ProfilingPlan(
        Step.DELETE,
        CheckResult.failed(
            "ProfilingDrifted",
            "the cluster has %s in place of %s; a change made by hand stands only while spec.suspend is set"
                .formatted(describe(beat.sampleRate(), beat.sizeLimit()), settings)));
  }

  /**
   * The result to report, given the resource's last status. During a retry it still says why the
   * last try failed. While the rate is being changed for maxSamplesPerSecond it stays OK, since the
   * spec is unchanged and GitOps tools must not see a rollout.
   */
  public CheckResult resultAfter(ProfileAnalyzer resource, @Nullable LoweredRate lowered) {
    AnalyzerStatus before = resource.reported();
    Condition last = before.condition(ConditionType.PROFILING).orElse(null);
    if (last == null
        || last.observedGeneration() != resource.generation()
        || result.level() != CheckResult.Level.PENDING) {
      return result;
    }
    if (last.is(ConditionStatus.FALSE) && result.reason().equals(APPLYING)) {
      return CheckResult.failed(last.reason(), last.message());
    }
    boolean stepping =
        !Objects.equals(lowered, before.loweredRate()) || last.reason().equals(ADJUSTING);
    return stepping && last.is(ConditionStatus.TRUE)
        ? CheckResult.ok(ADJUSTING, "following the traffic: " + result.message())
        : result;
  }

  /** On an overloaded cluster, many seconds can pass between two polls. */
  private static Duration propagationTime(Heartbeat beat) {
    return PROPAGATION_TIME.plusSeconds((long) Math.min(beat.lagSeconds(), 30));
  }

  private static boolean inForce(Spec spec, double rate, Heartbeat beat) {
    return Objects.equals(rate, beat.sampleRate())
        && !beat.reason().equals(Heartbeat.CLIENT_SAMPLING)
        && Objects.equals(spec.bufferSize().bytes(), beat.sizeLimit());
  }

  private static boolean same(Job job, Job wanted, String annotation) {
    return ObjectLabels.annotation(job, annotation)
        .equals(ObjectLabels.annotation(wanted, annotation));
  }

  private static String describe(@Nullable Double rate, @Nullable Long limit) {
    return "rate %s with %s"
        .formatted(
            BigDecimal.valueOf(rate == null ? 0 : rate).stripTrailingZeros().toPlainString(),
            limit == null || limit < 0 ? "no size limit" : "a buffer of " + limit + " bytes");
  }
}
