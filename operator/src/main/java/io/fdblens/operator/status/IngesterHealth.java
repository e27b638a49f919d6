package io.fdblens.operator.status;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.objects.Component;
import io.fdblens.operator.objects.ObjectLabels;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the ingester is doing.
 *
 * @param heartbeat a fresh one from the pod that has the current configuration, or null
 */
public record IngesterHealth(CheckResult result, @Nullable Heartbeat heartbeat) {

  /** Only a pod that was started with {@code hash}, and only that pod's heartbeat, count. */
  public static IngesterHealth of(
      String hash, @Nullable Deployment deployment, List<Pod> pods, ClickHouseState state) {
    Pod pod =
        pods.stream()
            .filter(
                p ->
                    ObjectLabels.annotation(p, ObjectLabels.HASH).equals(hash)
                        && !p.isMarkedForDeletion())
            .max(Comparator.comparing(p -> p.getMetadata().getCreationTimestamp()))
            .orElse(null);
    if (pod == null) {
      return new IngesterHealth(refusal(deployment).orElse(noCurrentPod(pods)), null);
    }
    String name = pod.getMetadata().getName();
    Heartbeat last =
        state.heartbeats().stream()
            .filter(beat -> beat.instance().equals(name) && beat.configHash().equals(hash))
            .findFirst()
            .orElse(null);
    Heartbeat fresh = last != null && last.fresh() ? last : null;
    if (fresh != null && fresh.state() == Heartbeat.State.RUNNING && Readiness.isPodReady(pod)) {
      return new IngesterHealth(
          fresh.reason().isEmpty()
              ? CheckResult.ok(
                  "Ingesting",
                  "the ingester is reading " + (fresh.live() ? "the profile buffer" : "a capture"))
              : CheckResult.ok(fresh.reason(), fresh.message()),
          fresh);
    }
    if (fresh != null && fresh.reason().equals(Heartbeat.IDENTIFYING)) {
      return new IngesterHealth(CheckResult.pending(fresh.reason(), fresh.message()), fresh);
    }
    if (fresh != null
        && (fresh.state() == Heartbeat.State.FAILING || fresh.state() == Heartbeat.State.STANDBY)) {
      return new IngesterHealth(CheckResult.failed(fresh.reason(), fresh.message()), fresh);
    }
    // While ClickHouse is down no heartbeat can arrive, so a running container is not blamed for
    // an earlier crash.
    Instant heard =
        state.schema().level() == CheckResult.Level.FAILED
            ? state.at()
            : last == null ? Instant.MIN : state.writtenAt(last);
    return new IngesterHealth(
        PodFailures.of(pod, heard).orElse(unexplained(pod, last, state)), fresh);
  }

  private static CheckResult noCurrentPod(List<Pod> pods) {
    return CheckResult.pending(
        "Starting",
        pods.stream()
            .map(Pod::getMetadata)
            .filter(
                pod ->
                    Component.INGESTER
                        .toString()
                        .equals(pod.getLabels().get(ObjectLabels.COMPONENT)))
            .map(
                pod ->
                    "pod %s still has an earlier configuration or image".formatted(pod.getName()))
            .findFirst()
            .orElse("waiting for the ingester's pod"));
  }

  /** For a pod that is not ingesting and has not said why. */
  private static CheckResult unexplained(Pod pod, @Nullable Heartbeat last, ClickHouseState state) {
    String name = pod.getMetadata().getName();
    CheckResult starting =
        CheckResult.pending("Starting", "waiting for pod %s to start ingesting".formatted(name));
    if (last == null || last.state() == Heartbeat.State.STOPPED) {
      return starting;
    }
    if (!last.fresh()) {
      return state.followsAnOutage()
          ? CheckResult.pending(
              "Connecting",
              "ClickHouse answers again; waiting for pod %s to reconnect".formatted(name))
          : CheckResult.failed(
              "HeartbeatMissing",
              "pod %s has stopped writing to ClickHouse; see kubectl logs %s"
                  .formatted(name, name));
    }
    // The operator hears at once that a pod is unready, but learns why only at its next poll.
    return turnedUnreadyAfter(pod, state.writtenAt(last))
        ? CheckResult.pending(
            "PodNotReady",
            "pod %s is no longer ready, and has not said why yet; see kubectl logs %s"
                .formatted(name, name))
        : starting;
  }

  private static boolean turnedUnreadyAfter(Pod pod, Instant time) {
    return Optional.ofNullable(pod.getStatus()).stream()
        .flatMap(status -> status.getConditions().stream())
        .filter(ready -> ready.getType().equals("Ready") && ready.getStatus().equals("False"))
        .map(PodCondition::getLastTransitionTime)
        .anyMatch(since -> since != null && Instant.parse(since).isAfter(time));
  }

  /** If a quota or an admission rule refuses the pod, only the Deployment's status says so. */
  private static Optional<CheckResult> refusal(@Nullable Deployment deployment) {
    return Optional.ofNullable(deployment).map(Deployment::getStatus).stream()
        .flatMap(status -> status.getConditions().stream())
        .filter(
            condition ->
                condition.getType().equals("ReplicaFailure")
                    && condition.getStatus().equals("True"))
        .map(condition -> CheckResult.failed("PodRefused", condition.getMessage()))
        .findFirst();
  }
}
