package io.fdblens.operator;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.Violation;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Overrides;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the API server's and the operator's verdicts on resources, with no cluster. */
public final class Validator {
  private static final String API_VERSION = Specs.GROUP + "/" + Specs.VERSION;
  private static final Set<String> TOP_LEVEL =
      Set.of("apiVersion", "kind", "metadata", "spec", "status");
  private static final String NAME =
      "[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*";

  /** One ProfileAnalyzer. The paths of its violations start at the root of the document. */
  public record Checked(String name, List<Violation> violations) {}

  private Validator() {}

  /** Checks the document, or each item of a List, and passes over objects of other kinds. */
  public static List<Checked> check(YamlDocument document) {
    List<Checked> checked = new ArrayList<>();
    check(document.content(), "", checked);
    return checked;
  }

  private static void check(Object content, String at, List<Checked> checked) {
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

  private static List<Violation> violations(Map<?, ?> object, String name) {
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
        Overrides.of(Specs.resource(object.get("spec")).pod());
      } catch (Problem problem) {
        String[] pathAndMessage = problem.getMessage().split(": ", 2);
        violations.add(new Violation(pathAndMessage[0], pathAndMessage[1]));
      }
    }
    return violations;
  }
}
