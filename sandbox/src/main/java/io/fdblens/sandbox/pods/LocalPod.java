package io.fdblens.sandbox.pods;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fdblens.engine.Machine;
import io.fdblens.sandbox.ScratchDirectory;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schedules, runs and removes one pod, and reports its status. It has a thread of its own. */
final class LocalPod {
  private static final Logger LOG = LoggerFactory.getLogger(LocalPod.class);
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration VOLUME_REFRESH = Duration.ofSeconds(2);

  private final LocalNode node;
  private final Pod pod;
  private final ScratchDirectory volumeDirectory;
  private final Volumes volumes;
  private final List<LocalContainer> initContainers;
  private final List<LocalContainer> containers;
  private final Map<String, PodCondition> conditions = new HashMap<>();
  private final String startTime = LocalContainer.now();
  private final Thread thread = new Thread(this::live);
  private volatile boolean terminating;
  private volatile boolean closed;
  private boolean bound;
  private Instant nextRefresh = Instant.MIN;
  private @Nullable PodStatus reported;

  private LocalPod(LocalNode node, Pod pod) {
    this.node = node;
    this.pod = pod;
    var metadata = pod.getMetadata();
    ScratchDirectory home =
        node.directory().directory(metadata.getName() + "-" + metadata.getUid());
    this.volumeDirectory = home.directory("volumes");
    this.volumes = new Volumes(node, pod, volumeDirectory);
    String policy = pod.getSpec().getRestartPolicy();
    String initPolicy = policy.equals("Never") ? policy : "OnFailure";
    this.initContainers = prepare(pod.getSpec().getInitContainers(), initPolicy, home);
    this.containers = prepare(pod.getSpec().getContainers(), policy, home);
    this.bound = pod.getSpec().getNodeName() != null;
    this.terminating = pod.isMarkedForDeletion();
  }

  static LocalPod start(LocalNode node, Pod pod) {
    LocalPod local = new LocalPod(node, pod);
    local.thread.setName("pod " + pod.getMetadata().getName());
    local.thread.setDaemon(true);
    local.thread.start();
    return local;
  }

  void terminate() {
    terminating = true;
  }

  void kill() {
    all().forEach(LocalContainer::kill);
  }

  /** Ends the processes at once, and tells the API server nothing. */
  void close() {
    closed = terminating = true;
    kill();
    Uninterruptibles.joinUninterruptibly(thread);
  }

  String logs() {
    return all().map(container -> container.launcher.log()).collect(joining());
  }

  String address(int port) {
    return all()
        .filter(container -> container.launcher.declares(port))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("The pod declares no port " + port))
        .launcher
        .address(port);
  }

  private void live() {
    while (!terminating) {
      attempt(this::step);
      Uninterruptibles.sleepUninterruptibly(TICK);
    }
    long grace = closed ? 0 : pod.getSpec().getTerminationGracePeriodSeconds();
    all().forEach(container -> container.stop(Duration.ofSeconds(grace)));
    volumeDirectory.close();
    if (!closed) {
      attempt(() -> report(status(true)));
      attempt(() -> resource().withGracePeriod(0).delete());
    }
  }

  private void attempt(Runnable action) {
    try {
      action.run();
    } catch (KubernetesClientException e) {
      LOG.debug("The API server refused a call for {}", pod.getMetadata().getName(), e);
    } catch (RuntimeException e) {
      LOG.error("Cannot run {}", pod.getMetadata().getName(), e);
      Uninterruptibles.sleepUninterruptibly(VOLUME_REFRESH);
    }
  }

  private void step() {
    if (!Set.of("kubernetes.io/arch").containsAll(pod.getSpec().getNodeSelector().keySet())) {
      report(unschedulable());
      return;
    }
    if (!bound) {
      bind();
    }
    initContainers.stream()
        .filter(container -> !container.succeeded())
        .findFirst()
        .map(List::of)
        .orElse(containers)
        .forEach(LocalContainer::step);
    report(status(false));
    if (Instant.now().isAfter(nextRefresh) && !containers.stream().allMatch(c -> c.finished())) {
      nextRefresh = Instant.now().plus(VOLUME_REFRESH);
      try {
        volumes.refresh();
      } catch (CannotStart e) {
        LOG.debug("A volume of {} keeps its old files", pod.getMetadata().getName(), e);
      }
    }
  }

  /** Assigns the pod to the node. Kubernetes deletes an unassigned pod with no grace period. */
  private void bind() {
    var binding = new BindingBuilder().withNewMetadata().withName(pod.getMetadata().getName());
    node.client()
        .bindings()
        .inNamespace(pod.getMetadata().getNamespace())
        .resource(
            binding.endMetadata().withNewTarget().withName(LocalNode.NAME).endTarget().build())
        .create();
    bound = true;
  }

  private void report(PodStatus status) {
    if (!status.equals(reported)) {
      String qosClass = pod.getStatus().getQosClass();
      PodStatus whole = status.edit().withQosClass(qosClass).build();
      resource().editStatus(current -> current.edit().withStatus(whole).build());
      reported = status;
    }
  }

  private PodStatus status(boolean deleted) {
    boolean ready = containers.stream().allMatch(LocalContainer::ready);
    return new PodStatusBuilder()
        .withPhase(phase(deleted))
        .withStartTime(startTime)
        .withHostIP(Machine.LOOPBACK)
        .withPodIP(Machine.LOOPBACK)
        .withConditions(
            condition("PodScheduled", true),
            condition("Initialized", initContainers.stream().allMatch(LocalContainer::succeeded)),
            condition("ContainersReady", ready),
            condition("Ready", ready))
        .withInitContainerStatuses(initContainers.stream().map(LocalContainer::status).toList())
        .withContainerStatuses(containers.stream().map(LocalContainer::status).toList())
        .build();
  }

  private String phase(boolean deleted) {
    if (containers.stream().allMatch(LocalContainer::succeeded)) {
      return "Succeeded";
    }
    if (deleted
        || containers.stream().allMatch(LocalContainer::finished)
        || initContainers.stream().anyMatch(c -> c.finished() && !c.succeeded())) {
      return "Failed";
    }
    return containers.stream().allMatch(LocalContainer::hasRun) ? "Running" : "Pending";
  }

  private PodStatus unschedulable() {
    return new PodStatusBuilder()
        .withPhase("Pending")
        .addNewConditionLike(condition("PodScheduled", false))
        .withReason("Unschedulable")
        .withMessage("0/1 nodes are available: the sandbox matches no node selector.")
        .endCondition()
        .build();
  }

  private PodCondition condition(String type, boolean holds) {
    String status = holds ? "True" : "False";
    return conditions.compute(
        type,
        (key, old) ->
            old != null && old.getStatus().equals(status)
                ? old
                : new PodConditionBuilder()
                    .withType(type)
                    .withStatus(status)
                    .withLastTransitionTime(LocalContainer.now())
                    .build());
  }

  private List<LocalContainer> prepare(
      List<Container> specs, String policy, ScratchDirectory home) {
    return specs.stream()
        .map(
            spec -> {
              ScratchDirectory directory = home.directory("containers/" + spec.getName());
              return new LocalContainer(
                  spec, policy, new ContainerLauncher(node, pod, spec, volumes, directory));
            })
        .toList();
  }

  private Stream<LocalContainer> all() {
    return Stream.concat(initContainers.stream(), containers.stream());
  }

  private PodResource resource() {
    var metadata = pod.getMetadata();
    return node.client().pods().inNamespace(metadata.getNamespace()).withName(metadata.getName());
  }
}
