package io.fdblens.operator;

import static java.util.Objects.requireNonNullElse;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.ClusterFileSpec;
import io.fdblens.core.spec.ConnectionString;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.Violation;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.TypedPodOverrides;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks resources as the API server and the operator would, with no cluster. */
public final class ResourceValidator {
  private static final String API_VERSION = Specs.GROUP + "/" + Specs.VERSION;
  private static final Set<String> TOP_LEVEL =
      Set.of("apiVersion", "kind", "metadata", "spec", "status");
  private static final String NAME =
      "[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*";

  /** One ProfileAnalyzer. The paths of its violations start at the root of the document. */
  public record Checked(String name, List<Violation> violations) {}

  /** The namespace and name of the first resource to ask for each cluster name and database. */
  private final Map<List<?>, String> claims = new HashMap<>();

  /**
   * Checks the document, or each item of a List, and passes over objects of other kinds. A resource
   * that collides with one that was checked before is refused.
   */
  public List<Checked> check(YamlDocument document) {
    List<Checked> checked = new ArrayList<>();
    check(document.content(), "", checked);
    return checked;
  }

  private void check(Object content, String at, List<Checked> checked) {
    if (!(content instanceof Map<?, ?> object)) {
      return;
    }
    if (at.isEmpty()
        && "List".equals(object.get("kind"))
        && object.get("items") instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        check(items.get(i), "items[" + i + "].", checked);
      }
    } else if (Specs.KIND.equalsIgnoreCase(String.valueOf(object.get("kind")))
        || String.valueOf(object.get("apiVersion")).startsWith(Specs.GROUP)) {
      Object name =
          object.get("metadata") instanceof Map<?, ?> metadata ? metadata.get("name") : null;
      List<Violation> violations = violations(object, name instanceof String text ? text : "");
      checked.add(
          new Checked(
              String.valueOf(name),
              violations.stream().map(v -> new Violation(at + v.path(), v.message())).toList()));
    }
  }

  private List<Violation> violations(Map<?, ?> object, String name) {
    List<Violation> violations = new ArrayList<>();
    if (!API_VERSION.equals(object.get("apiVersion"))) {
      violations.add(new Violation("apiVersion", "must be " + API_VERSION));
    }
    if (!Specs.KIND.equals(object.get("kind"))) {
      violations.add(new Violation("kind", "must be " + Specs.KIND));
    }
    if (name.length() > ProfileAnalyzer.MAX_NAME_LENGTH) {
      violations.add(new Violation("metadata.name", ProfileAnalyzer.NAME_TOO_LONG));
    } else if (!name.matches(NAME)) {
      violations.add(
          new Violation(
              "metadata.name", "must be a name of lower-case letters, digits, '-' and '.'"));
    }
    object.keySet().stream()
        .map(String::valueOf)
        .filter(key -> !TOP_LEVEL.contains(key))
        .forEach(
            key ->
                violations.add(
                    new Violation(key, "unknown field; is it meant to be indented under spec?")));
    violations.addAll(Specs.check(object.get("spec")));
    if (violations.isEmpty()) {
      try {
        Spec spec = Specs.resource(object.get("spec"));
        TypedPodOverrides.of(spec.pod());
        Object namespace =
            object.get("metadata") instanceof Map<?, ?> m ? m.get("namespace") : null;
        violations.addAll(
            collisions(spec, String.valueOf(requireNonNullElse(namespace, "default")), name));
      } catch (Problem problem) {
        String[] pathAndMessage = problem.getMessage().split(": ", 2);
        violations.add(new Violation(pathAndMessage[0], pathAndMessage[1]));
      }
    }
    return violations;
  }

  private List<Violation> collisions(Spec spec, String namespace, String name) {
    String id = Specs.defaultClusterName(namespace, name);
    List<Violation> found = new ArrayList<>();
    ClickHouseSpec storage = spec.clickhouse();
    String url = ClickHouseSpec.qualified(requireNonNullElse(storage.url(), ""), namespace);
    List<?> history =
        List.of(
            url.replaceFirst("/+$", ""),
            storage.database(),
            requireNonNullElse(spec.clusterName(), id));
    String holder = claims.computeIfAbsent(history, key -> id);
    if (!holder.equals(id)) {
      found.add(
          new Violation(
              "spec.clusterName",
              holder + " has the same cluster name in the same ClickHouse database; change one"));
    }
    ClusterFileSpec source = spec.clusterFile();
    if (source != null) {
      List<?> database =
          source.connectionString() == null
              ? List.of(namespace, source)
              : List.of(ConnectionString.parse(source.connectionString()));
      holder = claims.computeIfAbsent(database, key -> id);
      if (!holder.equals(id)) {
        found.add(
            new Violation(
                "spec.clusterFile", holder + " reads the same FoundationDB database; remove one"));
      }
    }
    return found;
  }
}
