package io.fdblens.operator.objects;

import static com.google.common.base.Preconditions.checkArgument;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.PodOverrides;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of {@code spec.pod} that the CRD leaves opaque, as Kubernetes' own types. */
public record TypedPodOverrides(
    @Nullable ResourceRequirements resources,
    @Nullable Affinity affinity,
    @Nullable PodSecurityContext securityContext,
    List<EnvVar> env,
    List<Toleration> tolerations) {
  static final KubernetesSerialization JSON = new KubernetesSerialization();

  public static TypedPodOverrides of(PodOverrides pod) {
    TypedPodOverrides overrides =
        new TypedPodOverrides(
            pod.resources().isEmpty()
                ? null
                : typed("resources", pod.resources(), ResourceRequirements.class),
            pod.affinity().isEmpty() ? null : typed("affinity", pod.affinity(), Affinity.class),
            pod.securityContext().isEmpty()
                ? null
                : typed("securityContext", pod.securityContext(), PodSecurityContext.class),
            pod.env().stream().map(item -> typed("env", item, EnvVar.class)).toList(),
            pod.tolerations().stream()
                .map(item -> typed("tolerations", item, Toleration.class))
                .toList());
    if (overrides.env().stream().anyMatch(variable -> variable.getName() == null)) {
      throw new Problem(BadInput.SPEC, "spec.pod.env: each variable needs a name");
    }
    ResourceRequirements resources = overrides.resources();
    if (resources != null) {
      resources.getRequests().forEach(TypedPodOverrides::checkQuantity);
      resources.getLimits().forEach(TypedPodOverrides::checkQuantity);
    }
    return overrides;
  }

  private static <T> T typed(String field, Map<String, Object> yaml, Class<T> type) {
    T typed;
    try {
      typed = JSON.convertValue(yaml, type);
    } catch (RuntimeException e) {
      throw new Problem(
          BadInput.SPEC,
          "spec.pod.%s: is not a Kubernetes %s".formatted(field, type.getSimpleName()),
          e);
    }
    // The model keeps unknown fields and the API server drops them, so a typo would go unnoticed.
    Map<?, ?> unknown = additionalProperties(typed);
    if (!unknown.isEmpty()) {
      throw new Problem(
          BadInput.SPEC,
          "spec.pod.%s: unknown field %s".formatted(field, unknown.keySet().iterator().next()));
    }
    return typed;
  }

  private static Map<?, ?> additionalProperties(Object model) {
    try {
      return (Map<?, ?>) model.getClass().getMethod("getAdditionalProperties").invoke(model);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(model.getClass() + " is not a Kubernetes model", e);
    }
  }

  private static void checkQuantity(String name, @Nullable Quantity quantity) {
    try {
      checkArgument(quantity != null);
      Quantity.getAmountInBytes(quantity);
    } catch (IllegalArgumentException e) {
      throw new Problem(
          BadInput.SPEC,
          "spec.pod.resources: %s must be a quantity such as 500m or 512Mi".formatted(name),
          e);
    }
  }
}
