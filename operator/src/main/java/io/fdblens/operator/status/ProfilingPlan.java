package io.fdblens.operator.status;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.objects.Labels;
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
public record ProfilingPlan(Step step, Verdict verdict) {
  public static final String APPLYING = "Applying";
  public static final Duration RETRY_AFTER = Duration.ofSeconds(15);

  /** A heartbeat this soon after a Job may tell of settings that were read before it. */
  private static final Duration SETTLING = Duration.ofSeconds(5);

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

  public static ProfilingPlan of(Spec spec, Job wanted, Observed observed) {
    String settings = describe(spec.sampleRate(), spec.bufferSize().bytes());
    Verdict applying =
        Verdict.pending(
            APPLYING, "Job %s is setting %s".formatted(wanted.getMetadata().getName(), settings));
    Job job = observed.job();
    if (job == null || job.isMarkedForDeletion()) {
      return new ProfilingPlan(job == null ? Step.CREATE : Step.NONE, applying);
    }
    if (!same(job, wanted, Labels.SETTINGS)) {
      return new ProfilingPlan(Step.DELETE, applying);
    }
    JobProgress progress = JobProgress.of(job, observed.pods());
    Heartbeat beat = observed.heartbeat();
    if (beat != null && beat.state() != Heartbeat.State.RUNNING) {
      // It repeats the settings that it saw before it stopped reading.
      beat = null;
    }
    if (progress.ended() != null && beat != null && inForce(spec, beat)) {
      return new ProfilingPlan(Step.NONE, Verdict.ok("InForce", settings + " is in force"));
    }
    boolean outdated = !same(job, wanted, Labels.HASH);
    if (progress.ended() == null || progress.trouble() != null) {
      boolean due =
          progress.ended() != null && observed.now().isAfter(progress.ended().plus(RETRY_AFTER));
      return new ProfilingPlan(
          outdated || due ? Step.DELETE : Step.NONE,
          outdated || progress.trouble() == null ? applying : progress.trouble());
    }
    if (beat == null
        || beat.sampleRate() == null
        || observed.state().writtenAt(beat).isBefore(progress.ended().plus(SETTLING))) {
      return new ProfilingPlan(
          Step.NONE, Verdict.pending("Confirming", "waiting for the ingester to see " + settings));
    }
    return new ProfilingPlan(
        Step.DELETE,
        Verdict.failed(
            "ProfilingDrifted",
            "the cluster has %s in place of %s; a change made by hand stands only while spec.suspend is set"
                .formatted(describe(beat.sampleRate(), beat.sizeLimit()), settings)));
  }

  private static boolean inForce(Spec spec, Heartbeat beat) {
    return Objects.equals(spec.sampleRate(), beat.sampleRate())
        && Objects.equals(spec.bufferSize().bytes(), beat.sizeLimit());
  }

  private static boolean same(Job job, Job wanted, String annotation) {
    return Labels.annotation(job, annotation).equals(Labels.annotation(wanted, annotation));
  }

  private static String describe(@Nullable Double rate, @Nullable Long limit) {
    return "rate %s with %s"
        .formatted(
            BigDecimal.valueOf(rate == null ? 0 : rate).stripTrailingZeros().toPlainString(),
            limit == null || limit < 0 ? "no size limit" : "a buffer of " + limit + " bytes");
  }
}
