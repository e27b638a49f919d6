package io.fdblens.operator.objects;

import com.google.common.collect.Maps;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the operator's administrator gives to resources that do not say otherwise. */
public record ResourceDefaults(Map<String, Object> clickhouse, Map<String, Object> pod) {
  public static final ResourceDefaults NONE = new ResourceDefaults(Map.of(), Map.of());

  /** Reads a file with {@code clickhouse} and {@code pod}, each written as in a resource. */
  public static ResourceDefaults read(Path file) {
    TypedPodOverrides.of(Specs.readConfig(file).pod());
    Map<String, Object> fields = mapping(Specs.read(file).get(0).content());
    if (!Set.of("clickhouse", "pod").containsAll(fields.keySet())) {
      throw new Problem(BadInput.USAGE, file + ": only clickhouse and pod can have defaults");
    }
    ResourceDefaults defaults =
        new ResourceDefaults(mapping(fields.get("clickhouse")), mapping(fields.get("pod")));
    if (!defaults.clickhouse.isEmpty() && defaults.clickhouse.get("url") == null) {
      throw new Problem(BadInput.USAGE, file + ": the defaults for clickhouse need a url");
    }
    return defaults;
  }

  /**
   * Binds a resource's spec. Each field that it gives replaces the default whole. A resource with
   * its own ClickHouse URL gets none of ClickHouse's defaults, so no login goes to another server.
   */
  public Spec applyTo(Map<String, Object> resource) {
    Map<String, Object> fields = new TreeMap<>(resource);
    fields.put("pod", merged(pod, resource.get("pod")));
    if (mapping(resource.get("clickhouse")).get("url") == null) {
      fields.put("clickhouse", merged(clickhouse, resource.get("clickhouse")));
    }
    Spec spec = Specs.resource(fields);
    if (spec.clickhouse().url() == null) {
      throw new Problem(
          BadInput.SPEC,
          "give spec.clickhouse.url, such as http://clickhouse.analytics:8123; this operator has no default for it");
    }
    return spec;
  }

  public ClickHouseSpec clickHouseSpec() {
    return Specs.config(Map.of("clickhouse", clickhouse)).clickhouse();
  }

  /** Without the fields that name objects which only the teams' namespaces have. */
  Map<String, Object> podInOperatorNamespace() {
    return Maps.filterKeys(pod, field -> !Set.of("env", "serviceAccountName").contains(field));
  }

  /** What is not a mapping is left as it is, for the binder to refuse. */
  private static Object merged(Map<String, Object> defaults, @Nullable Object own) {
    if (own != null && !(own instanceof Map)) {
      return own;
    }
    Map<String, Object> fields = new TreeMap<>(defaults);
    fields.putAll(mapping(own));
    return fields;
  }

  private static Map<String, Object> mapping(@Nullable Object yaml) {
    Map<String, Object> fields = new TreeMap<>();
    if (yaml instanceof Map<?, ?> given) {
      given.forEach((key, value) -> fields.put(String.valueOf(key), value));
    }
    return fields;
  }
}
