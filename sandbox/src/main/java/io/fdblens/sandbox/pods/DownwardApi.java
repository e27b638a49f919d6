package io.fdblens.sandbox.pods;

import io.fabric8.kubernetes.api.model.ObjectFieldSelector;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pod can learn about itself, in a variable or a file. */
final class DownwardApi {
  private DownwardApi() {}

  static String field(Pod pod, @Nullable ObjectFieldSelector selector) {
    String path = selector == null ? "resourceFieldRef" : selector.getFieldPath();
    List<String> parts = List.of(path.split("\\['|']", -1));
    return switch (parts.get(0)) {
      case "metadata.name" -> pod.getMetadata().getName();
      case "metadata.namespace" -> pod.getMetadata().getNamespace();
      case "metadata.uid" -> pod.getMetadata().getUid();
      case "metadata.labels" -> pod.getMetadata().getLabels().getOrDefault(parts.get(1), "");
      case "metadata.annotations" ->
          pod.getMetadata().getAnnotations().getOrDefault(parts.get(1), "");
      case "spec.nodeName" -> Node.NAME;
      case "spec.serviceAccountName" -> pod.getSpec().getServiceAccountName();
      case "status.podIP", "status.hostIP" -> Machine.LOOPBACK;
      default ->
          throw new CannotStart("CreateContainerConfigError", "The sandbox cannot resolve " + path);
    };
  }
}
