package io.fdblens.operator.objects;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fdblens.operator.api.ProfileAnalyzer;
import java.util.Map;
import java.util.TreeMap;

/**
 * The labels and annotations of the operator's objects. The resource's own are never copied, and
 * app.kubernetes.io/instance is not set: Argo CD would take the objects for its own and prune them.
 */
public final class ObjectLabels {
  public static final String ANALYZER = "fdblens.io/analyzer";
  public static final String COMPONENT = "app.kubernetes.io/component";

  /** Changes with everything that a pod was started with. */
  public static final String HASH = "fdblens.io/config-hash";

  /** On a Job: the arguments of {@code fdblens profiling} that say what it sets. */
  public static final String SETTINGS = "fdblens.io/settings";

  private ObjectLabels() {}

  /** Empty if the object lacks it. */
  public static String annotation(HasMetadata object, String key) {
    Map<String, String> annotations = object.getMetadata().getAnnotations();
    return annotations == null ? "" : annotations.getOrDefault(key, "");
  }

  /** The name of a resource's Deployment or Job. */
  public static String name(ProfileAnalyzer resource, Component component) {
    return resource.name() + "-" + component;
  }

  static Map<String, String> selector(ProfileAnalyzer resource, Component component) {
    return new TreeMap<>(Map.of(ANALYZER, resource.name(), COMPONENT, component.toString()));
  }

  static Map<String, String> all(ProfileAnalyzer resource, Component component) {
    Map<String, String> labels = of(component);
    labels.putAll(selector(resource, component));
    return labels;
  }

  /** For an object that belongs to no resource. */
  public static Map<String, String> of(Component component) {
    Map<String, String> labels = new TreeMap<>(Map.of(COMPONENT, component.toString()));
    labels.put("app.kubernetes.io/name", "fdblens");
    labels.put("app.kubernetes.io/managed-by", "fdblens-operator");
    return labels;
  }
}
