package io.fdblens.operator.status;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a Job has come.
 *
 * @param ended null while it runs
 * @param failure why it failed or cannot run
 */
public record JobProgress(@Nullable Instant ended, @Nullable CheckResult failure) {
  public static JobProgress of(Job job, List<Pod> pods) {
    Optional<CheckResult> failure =
        pods.stream()
            .filter(pod -> pod.hasOwnerReferenceFor(job))
            .flatMap(pod -> PodFailures.of(pod, Instant.MIN).stream())
            .findFirst();
    for (JobCondition condition :
        job.getStatus() == null ? List.<JobCondition>of() : job.getStatus().getConditions()) {
      if (condition.getStatus().equals("True") && condition.getType().equals("Complete")) {
        return new JobProgress(Instant.parse(condition.getLastTransitionTime()), null);
      }
      if (condition.getStatus().equals("True") && condition.getType().equals("Failed")) {
        String name = job.getMetadata().getName();
        CheckResult failed =
            CheckResult.failed(
                "JobFailed",
                "Job %s failed: %s; see kubectl describe job %s"
                    .formatted(name, condition.getMessage(), name));
        return new JobProgress(
            Instant.parse(condition.getLastTransitionTime()), failure.orElse(failed));
      }
    }
    return new JobProgress(null, failure.orElse(null));
  }
}
