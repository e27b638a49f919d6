package io.fdblens.operator.reconcile;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.operator.objects.Labels;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.JobProgress;
import io.fdblens.operator.status.ProfilingPlan;
import io.fdblens.operator.status.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * Turns profiling off for one deleted resource with a Job in its own namespace, where its pod
 * settings and network policies apply. If that cannot be done, {@link ProfilingCleanup} takes over.
 */
final class TurnOffOnDeletion {
  enum Outcome {
    UNDER_WAY,
    DONE,
    IMPOSSIBLE
  }

  private final Instant deadline;
  private Outcome outcome = Outcome.UNDER_WAY;
  private String obstacle = "the Job did not finish in time";

  /** The time counts from now, so that a deletion during the operator's absence gets its try. */
  TurnOffOnDeletion(Duration patience) {
    this.deadline = Instant.now().plus(patience);
  }

  /** Why it was impossible. */
  String obstacle() {
    return obstacle;
  }

  /**
   * Takes one step. The outcome is final once it is known: the last Job's deletion can wake a
   * cached copy of the resource that still has its finalizer.
   *
   * @param wanted throws a {@link Problem} if the Job cannot run here, as when a Secret is gone
   */
  Outcome step(Children children, Supplier<Job> wanted) {
    if (outcome == Outcome.UNDER_WAY) {
      outcome = advance(children, wanted);
      if (outcome != Outcome.UNDER_WAY) {
        try {
          children.delete(children.job());
        } catch (KubernetesClientException e) {
          // The Job ends at its own deadline and then expires.
        }
      }
    }
    return outcome;
  }

  private Outcome advance(Children children, Supplier<Job> wanted) {
    try {
      if (turnOff(children, wanted)) {
        return Outcome.DONE;
      }
    } catch (Problem problem) {
      obstacle = problem.getMessage();
      return Outcome.IMPOSSIBLE;
    } catch (KubernetesClientException e) {
      obstacle = ApiFailures.explain(e).message();
      if (e.getCode() == HTTP_FORBIDDEN) {
        return Outcome.IMPOSSIBLE;
      }
    }
    return Instant.now().isBefore(deadline) ? Outcome.UNDER_WAY : Outcome.IMPOSSIBLE;
  }

  private boolean turnOff(Children children, Supplier<Job> wanted) {
    Job job = children.job();
    if (job == null) {
      children.create(wanted.get());
      return false;
    }
    // A Job that sets a rate must be gone first, wherever profiling is then turned off from.
    if (!Labels.annotation(job, Labels.SETTINGS).equals(Workloads.OFF)) {
      children.delete(job);
      return false;
    }
    JobProgress progress = JobProgress.of(job, children.pods());
    Verdict trouble = progress.trouble();
    if (trouble == null && progress.ended() != null) {
      return true;
    }
    // A pod whose Secret was deleted just after the Job was made would wait for it for ever.
    var unused = wanted.get();
    if (trouble != null) {
      obstacle = trouble.message();
      if (progress.ended() != null
          && Instant.now().isAfter(progress.ended().plus(ProfilingPlan.RETRY_AFTER))) {
        children.delete(job);
      }
    }
    return false;
  }
}
