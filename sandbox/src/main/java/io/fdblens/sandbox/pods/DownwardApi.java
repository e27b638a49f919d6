package io.fdblens.sandbox.pods;

import io.fabric8.kubernetes.api.model.ObjectFieldSelector;
import io.fabric8.kubernetes.api.model.Pod;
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
      case "metadata.annotations" ->
          pod.getMetadata().getAnnotations().getOrDefault(parts.get(1), "");
      default ->
          throw new CannotStart("CreateContainerConfigError", "The sandbox cannot resolve " + path);
    };
  }
}
