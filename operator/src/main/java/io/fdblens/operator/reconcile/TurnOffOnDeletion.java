package io.fdblens.operator.reconcile;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.JobProgress;
import io.fdblens.operator.status.ProfilingPlan;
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
  private String blocker = "the Job did not finish in time";

  /**
   * The time counts from now, not from the deletion, which may have come while the operator was
   * down.
   */
  TurnOffOnDeletion(Duration timeout) {
    this.deadline = Instant.now().plus(timeout);
  }

  /** Why it was impossible. */
  String blocker() {
    return blocker;
  }

  /**
   * Takes one step. The outcome is remembered, because deleting the Job triggers another
   * reconciliation, whose cached resource may still have the finalizer.
   *
   * @param wanted throws a {@link Problem} if the Job cannot run here, as when a Secret is gone
   */
  Outcome step(OwnedObjects owned, Supplier<Job> wanted) {
    if (outcome == Outcome.UNDER_WAY) {
      outcome = advance(owned, wanted);
      if (outcome != Outcome.UNDER_WAY) {
        try {
          owned.delete(owned.job());
        } catch (KubernetesClientException e) {
          // The Job ends at its own deadline and then expires.
        }
      }
    }
    return outcome;
  }

  private Outcome advance(OwnedObjects owned, Supplier<Job> wanted) {
    try {
      if (turnOff(owned, wanted)) {
        return Outcome.DONE;
      }
    } catch (Problem problem) {
      blocker = problem.getMessage();
      return Outcome.IMPOSSIBLE;
    } catch (KubernetesClientException e) {
      blocker = ApiFailures.explain(e).message();
      if (e.getCode() == HTTP_FORBIDDEN) {
        return Outcome.IMPOSSIBLE;
      }
    }
    return Instant.now().isBefore(deadline) ? Outcome.UNDER_WAY : Outcome.IMPOSSIBLE;
  }

  private boolean turnOff(OwnedObjects owned, Supplier<Job> wanted) {
    Job job = owned.job();
    if (job == null) {
      owned.create(wanted.get());
      return false;
    }
    // A Job that sets a rate must be gone first, wherever profiling is then turned off from.
    if (!ObjectLabels.annotation(job, ObjectLabels.SETTINGS).equals(Workloads.OFF)) {
      owned.delete(job);
      return false;
    }
    JobProgress progress = JobProgress.of(job, owned.pods());
    CheckResult failure = progress.failure();
    if (failure == null && progress.ended() != null) {
      return true;
    }
    // Throws if a Secret was deleted after the Job was made. The pod would wait for it for ever.
    var unused = wanted.get();
    if (failure != null) {
      blocker = failure.message();
      if (progress.ended() != null
          && Instant.now().isAfter(progress.ended().plus(ProfilingPlan.RETRY_AFTER))) {
        owned.delete(job);
      }
    }
    return false;
  }
}
