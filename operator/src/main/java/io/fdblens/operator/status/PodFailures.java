package io.fdblens.operator.status;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what keeps a pod from doing its work. */
final class PodFailures {
  /** What fdblens writes to its termination log. */
  private static final Pattern TERMINATION_MESSAGE =
      Pattern.compile("([A-Z]\\w+): (.+)", Pattern.DOTALL);

  private PodFailures() {}

  /**
   * An earlier crash is ignored if the container has been running since before {@code lastHeard}.
   */
  static Optional<CheckResult> of(Pod pod, Instant lastHeard) {
    PodStatus status = pod.getStatus();
    if (status == null) {
      return Optional.empty();
    }
    String name = pod.getMetadata().getName();
    for (PodCondition condition : status.getConditions()) {
      if ("Unschedulable".equals(condition.getReason())) {
        return Optional.of(
            CheckResult.failed(
                "Unschedulable",
                "no node takes pod %s: %s; check spec.pod and any volume claim"
                    .formatted(name, condition.getMessage())));
      }
    }
    return Stream.concat(
            status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
        .filter(container -> !Boolean.TRUE.equals(container.getReady()))
        .filter(container -> !hasRunSince(container, lastHeard))
        .flatMap(container -> of(name, container).stream())
        .findFirst();
  }

  private static boolean hasRunSince(ContainerStatus container, Instant time) {
    return Optional.ofNullable(container.getState())
        .map(ContainerState::getRunning)
        .map(ContainerStateRunning::getStartedAt)
        .filter(started -> Instant.parse(started).isBefore(time))
        .isPresent();
  }

  private static Optional<CheckResult> of(String pod, ContainerStatus container) {
    ContainerState state = container.getState();
    ContainerStateWaiting waiting = state == null ? null : state.getWaiting();
    String waitingFor = waiting == null ? "" : nullToEmpty(waiting.getReason());
    if (waitingFor.contains("Image")) {
      return Optional.of(
          CheckResult.failed(
              "ImagePullFailed",
              "cannot pull the image %s; check its name and spec.pod.imagePullSecrets"
                  .formatted(container.getImage())));
    }
    if (waiting != null && waitingFor.endsWith("Error")) {
      return Optional.of(
          CheckResult.failed(
              "ContainerNotStarted",
              "pod %s cannot start: %s".formatted(pod, waiting.getMessage())));
    }
    return end(state)
        .or(() -> end(container.getLastState()))
        .filter(end -> end.getExitCode() != 0)
        .map(end -> crash(pod, container, end));
  }

  private static Optional<ContainerStateTerminated> end(@Nullable ContainerState state) {
    return Optional.ofNullable(state).map(ContainerState::getTerminated);
  }

  private static CheckResult crash(
      String pod, ContainerStatus container, ContainerStateTerminated end) {
    Matcher reported = TERMINATION_MESSAGE.matcher(nullToEmpty(end.getMessage()));
    // 3 is the JVM's exit code when its heap is full.
    if ("OOMKilled".equals(end.getReason()) || end.getExitCode() == 3) {
      return CheckResult.failed(
          "OutOfMemory",
          "pod %s ran out of memory; raise the limit in spec.pod.resources, and -Xmx in JAVA_OPTS in spec.pod.env"
              .formatted(pod));
    }
    if (end.getExitCode() == 137 || end.getExitCode() == 143) {
      return CheckResult.failed(
          "Restarted",
          "pod %s was stopped by a signal and is starting again; if that repeats, see kubectl describe pod %s"
              .formatted(pod, pod));
    }
    if (reported.matches() && reported.group(2).startsWith("Unknown option")) {
      return CheckResult.failed(
          "ImageTooOld",
          "the image %s is older than the operator and lacks its options; update or remove spec.pod.image, or the chart's ingesterImage"
              .formatted(container.getImage()));
    }
    if (reported.matches()) {
      return CheckResult.failed(reported.group(1), reported.group(2));
    }
    // The kubelet refuses --previous for a container that has run only once, as a Job's has.
    boolean restarted = requireNonNullElse(container.getRestartCount(), 0) > 0;
    return CheckResult.failed(
        "Crashed",
        "pod %s exited with code %d; see kubectl logs %s -c %s%s"
            .formatted(
                pod, end.getExitCode(), pod, container.getName(), restarted ? " --previous" : ""));
  }
}
