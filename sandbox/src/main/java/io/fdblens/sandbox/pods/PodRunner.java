package io.fdblens.sandbox.pods;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fdblens.sandbox.ScratchDirectory;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * Runs every pod of a control plane as local processes, in place of a scheduler and a kubelet.
 * There is no isolation: paths and ports are rewritten instead, and resource limits and security
 * contexts have no effect.
 */
public final class PodRunner implements AutoCloseable {
  private final LocalNode node;
  private final Map<String, LocalPod> pods = new ConcurrentHashMap<>();
  private final SharedIndexInformer<Pod> informer;

  /** The function gives the kubeconfig of a namespace's service account. */
  public PodRunner(
      KubernetesClient client,
      ScratchDirectory directory,
      BiFunction<String, String, Path> kubeconfigs) {
    this.node = new LocalNode(client, directory, kubeconfigs, new LocalImages());
    this.informer = client.pods().inAnyNamespace().inform(new Changes());
  }

  /** Makes one tag of the fdblens image run another build of the command. */
  public void addImage(String image, Path program) {
    node.images().add(image, program);
  }

  /** The directory that backs a persistent volume claim. */
  public Path claim(String namespace, String name) {
    return node.claim(namespace, name);
  }

  /** Sends SIGKILL to the pod's processes. Its restart policy decides what follows. */
  public void kill(Pod pod) {
    local(pod).kill();
  }

  /** What the pod's containers have printed, over all restarts. It outlives the pod. */
  public String logs(Pod pod) {
    return local(pod).logs();
  }

  /** The loopback {@code host:port} that stands for a declared container port. */
  public String address(Pod pod, int containerPort) {
    return local(pod).address(containerPort);
  }

  @Override
  public void close() {
    informer.close();
    pods.values().forEach(LocalPod::close);
  }

  private LocalPod local(Pod pod) {
    return requireNonNull(pods.get(pod.getMetadata().getUid()), "The runner has not seen this pod");
  }

  private final class Changes implements ResourceEventHandler<Pod> {
    @Override
    public void onAdd(Pod pod) {
      pods.computeIfAbsent(pod.getMetadata().getUid(), uid -> LocalPod.start(node, pod));
    }

    @Override
    public void onUpdate(Pod before, Pod pod) {
      if (pod.isMarkedForDeletion()) {
        local(pod).terminate();
      }
    }

    @Override
    public void onDelete(Pod pod, boolean finalStateUnknown) {
      local(pod).terminate();
    }
  }
}
