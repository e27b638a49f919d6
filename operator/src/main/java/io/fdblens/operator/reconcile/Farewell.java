package io.fdblens.operator.reconcile;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Labels;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.JobProgress;
import io.fdblens.operator.status.ProfilingPlan;
import io.fdblens.operator.status.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns profiling off for one deleted resource, and gives up at a deadline. */
final class Farewell {
  private final Events events;
  private final Instant deadline;
  private boolean over;
  private String obstacle = "the Job did not finish in time";

  /** The time counts from now, so that a deletion during the operator's absence gets its try. */
  Farewell(Events events, Duration patience) {
    this.events = events;
    this.deadline = Instant.now().plus(patience);
  }

  /**
   * Takes one step, and returns whether the resource may go. Once over it stays over: the last
   * Job's deletion can wake a cached copy of the resource that still has its finalizer.
   */
  boolean step(Children children, Supplier<Workloads> workloads) {
    over = over || advance(children, workloads);
    return over;
  }

  private boolean advance(Children children, Supplier<Workloads> workloads) {
    ProfileAnalyzer resource = children.resource();
    try {
      if (turnOff(children, workloads)) {
        events.normal(
            resource, "ProfilingTurnedOff", "profiling is off; the history stays in ClickHouse");
        children.delete(children.job());
        return true;
      }
      if (Instant.now().isBefore(deadline)) {
        return false;
      }
    } catch (Problem problem) {
      obstacle = problem.getMessage();
    } catch (KubernetesClientException e) {
      obstacle = ApiFailures.explain(e).message();
      if (e.getCode() != HTTP_FORBIDDEN && Instant.now().isBefore(deadline)) {
        return false;
      }
    }
    events.warning(
        resource,
        "ProfilingLeftOn",
        "could not turn profiling off (%s); if it is on, run fdblens profiling off"
            .formatted(obstacle));
    try {
      children.delete(children.job());
    } catch (KubernetesClientException e) {
      // The Job ends at its own deadline and then expires.
    }
    return true;
  }

  private boolean turnOff(Children children, Supplier<Workloads> workloads) {
    Job job = children.job();
    if (job == null) {
      children.create(workloads.get().turnProfilingOff(databaseId(children.resource())));
      return false;
    }
    if (!Labels.annotation(job, Labels.SETTINGS).equals(Workloads.OFF)) {
      children.delete(job);
      return false;
    }
    JobProgress progress = JobProgress.of(job, children.pods());
    Verdict trouble = progress.trouble();
    if (trouble == null) {
      return progress.ended() != null;
    }
    obstacle = trouble.message();
    if (progress.ended() != null
        && Instant.now().isAfter(progress.ended().plus(ProfilingPlan.RETRY_AFTER))) {
      children.delete(job);
    }
    return false;
  }

  private static @Nullable String databaseId(ProfileAnalyzer resource) {
    Claim claim = resource.reported().claim();
    return claim == null ? null : claim.databaseId();
  }
}
