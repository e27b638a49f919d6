package io.fdblens.sandbox.pods;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A container's environment variables, resolved as a kubelet does when it starts one. */
final class ContainerEnvironment {
  private static final String REASON = "CreateContainerConfigError";
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$|\\$\\(([^)]+)\\)");

  private final Pod pod;
  private final References references;
  private final UnaryOperator<String> localize;
  private final Map<String, String> variables = new HashMap<>();

  /** Only text in the pod's own spec goes through {@code localize}, and never a password. */
  ContainerEnvironment(
      KubernetesClient client, Pod pod, Container container, UnaryOperator<String> localize) {
    this.pod = pod;
    this.references = new References(client, pod.getMetadata().getNamespace(), REASON);
    this.localize = localize;
    container.getEnv().forEach(this::add);
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Makes paths and ports local, and fills in {@code $(NAME)}. */
  String expand(String text) {
    return VARIABLE
        .matcher(localize.apply(text))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null
                        ? "$"
                        : variables.getOrDefault(match.group(1), match.group())));
  }

  private void add(EnvVar variable) {
    String value =
        variable.getValueFrom() == null
            ? expand(Objects.toString(variable.getValue(), ""))
            : lookUp(variable.getValueFrom());
    if (value != null) {
      variables.put(variable.getName(), value);
    }
  }

  private @Nullable String lookUp(EnvVarSource source) {
    if (source.getSecretKeyRef() != null) {
      var ref = source.getSecretKeyRef();
      return text(
          references.secret(ref.getName(), ref.getOptional()), ref.getKey(), ref.getOptional());
    }
    if (source.getConfigMapKeyRef() != null) {
      var ref = source.getConfigMapKeyRef();
      return text(
          references.configMap(ref.getName(), ref.getOptional()), ref.getKey(), ref.getOptional());
    }
    return DownwardApi.field(pod, source.getFieldRef());
  }

  private @Nullable String text(Map<String, byte[]> data, String key, @Nullable Boolean optional) {
    byte[] value = references.key(data, key, optional);
    return value == null ? null : new String(value, UTF_8);
  }
}
