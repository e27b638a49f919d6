package io.fdblens.sandbox.manifests;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.fdblens.core.spec.Binder;
import io.fdblens.core.spec.Field;
import io.fdblens.core.spec.Prefix;
import io.fdblens.core.spec.ResourceRoot;
import io.fdblens.core.spec.Rule;
import io.fdblens.core.spec.Size;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.sandbox.TemplateFiles;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Writes the CRD from the records' {@link Field}s and {@link Rule}s.
 *
 * <p>fabric8's generator reads only its own annotations, so every limit would be written twice: for
 * it and for {@link Binder}. Its patterns and bounds carry no message, so a user would be shown a
 * regular expression. And sizes and prefixes, which have two forms each, would still need the code
 * here.
 */
public final class CrdGenerator {
  /** A {@link Size} in the spelling that CEL's quantity() reads. */
  private static final String QUANTITY =
      "quantity(string(self).replace('B', '').replace('K', 'k').replace('ki', 'Ki'))";

  private CrdGenerator() {}

  public static String crd() {
    Map<String, Object> root = object(ResourceRoot.class, true);
    root.put(
        "description", "Keeps the transaction profiles of one FoundationDB cluster in ClickHouse.");
    rule(
        root,
        "size(self.metadata.name) <= " + ProfileAnalyzer.MAX_NAME_LENGTH,
        ProfileAnalyzer.NAME_TOO_LONG);
    Map<String, Object> status = object(AnalyzerStatus.class, false);
    status.put("description", "What the operator last observed.");
    // Flux takes a resource with no status for healthy.
    status.put("default", Map.of("observedGeneration", -1));
    child(root, "properties").put("status", status);
    Map<String, Object> conditions = child(child(status, "properties"), "conditions");
    conditions.put("x-kubernetes-list-type", "map");
    conditions.put("x-kubernetes-list-map-keys", List.of("type"));

    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setSplitLines(false);
    options.setDereferenceAliases(true);
    return TemplateFiles.fill(CrdGenerator.class, "crd-head.yaml", Map.of())
        + new Yaml(options).dump(root).indent(8);
  }

  /** With {@code cel}, patterns and bounds become CEL rules, which can carry their hints. */
  private static Map<String, Object> object(Class<?> type, boolean cel) {
    Map<String, Object> schema = typed("object");
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Field field = component.getAnnotation(Field.class);
      Map<String, Object> property = new LinkedHashMap<>(Map.of("description", field.value()));
      if (!field.byDefault().isEmpty() && field.defaultInCrd()) {
        property.put("default", YamlDocument.value(field.byDefault()));
      }
      property.putAll(schema(component.getGenericType(), field, cel));
      properties.put(Binder.name(component), property);
      if (field.required()) {
        required.add(Binder.name(component));
      }
    }
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    if (cel) {
      for (Rule rule : type.getAnnotationsByType(Rule.class)) {
        List<String> values = Stream.of(rule.fields()).map(name -> "self." + name).toList();
        List<String> given =
            Stream.of(rule.fields()).map(name -> isGiven(name, properties)).toList();
        rule(schema, rule.kind().cel(given, values), rule.message());
      }
    }
    schema.put("properties", properties);
    return schema;
  }

  private static String isGiven(String name, Map<String, Object> properties) {
    String has = "has(self." + name + ")";
    return properties.get(name) instanceof Map<?, ?> property
            && "array".equals(property.get("type"))
        ? has + " && size(self." + name + ") > 0"
        : has;
  }

  private static Map<String, Object> schema(Type type, Field field, boolean cel) {
    if (type instanceof ParameterizedType generic) {
      Type[] of = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class) {
        return typed("array", "maxItems", field.maxItems(), "items", schema(of[0], field, cel));
      }
      return of[1] == String.class
          ? typed("object", "additionalProperties", typed("string"))
          : typed("object", "x-kubernetes-preserve-unknown-fields", true);
    }
    if (type == String.class) {
      return string(field, cel);
    }
    if (type instanceof Class<?> choices && choices.isEnum()) {
      Map<String, Object> string = typed("string", "maxLength", field.maxLength());
      rule(
          string,
          "self in " + Stream.of(choices.getEnumConstants()).map(name -> "'" + name + "'").toList(),
          field.hint());
      return string;
    }
    if (type == Boolean.class || type == boolean.class) {
      return typed("boolean");
    }
    if (Set.<Type>of(Double.class, double.class, Integer.class, int.class, Long.class, long.class)
        .contains(type)) {
      Map<String, Object> number =
          typed(type == Double.class || type == double.class ? "number" : "integer");
      if (!field.min().isEmpty()) {
        rule(number, "self >= %s && self <= %s".formatted(field.min(), field.max()), field.hint());
      }
      return number;
    }
    if (type == Size.class || type == Object.class) {
      Map<String, Object> either = new LinkedHashMap<>(Map.of("x-kubernetes-int-or-string", true));
      if (type == Size.class) {
        // Without a type, kubectl explain prints <Object>. The extension still lets an integer pass
        // validation, and the format lets it pass server-side apply.
        either.put("type", "string");
        either.put("format", "int-or-string");
        either.put("maxLength", 24);
        rule(
            either,
            "string(self).matches(r'%s') && !%s.isLessThan(quantity('%s')) && !%s.isGreaterThan(quantity('%s'))"
                .formatted(Size.PATTERN, QUANTITY, field.min(), QUANTITY, field.max()),
            field.hint());
      }
      return either;
    }
    return type == Prefix.class ? prefix() : object((Class<?>) type, cel);
  }

  private static Map<String, Object> string(Field field, boolean cel) {
    Map<String, Object> string = typed("string", "maxLength", field.maxLength());
    if (!field.pattern().isEmpty() && cel) {
      rule(string, "self.matches(r'%s')".formatted(field.pattern()), field.hint());
    } else if (!field.pattern().isEmpty()) {
      string.put("pattern", field.pattern());
    }
    return string;
  }

  /**
   * A string or an object. A CRD can only say that by giving no type. The API server then runs no
   * CEL on the value and does not refuse unknown fields, so both checks are made with plain JSON
   * Schema keywords.
   */
  private static Map<String, Object> prefix() {
    Map<String, Object> schema = object(Prefix.class, false);
    schema.remove("type");
    schema.put("x-kubernetes-preserve-unknown-fields", true);
    Map<String, Object> bytes = child(child(schema, "properties"), "bytes");
    schema.put("maxLength", bytes.get("maxLength"));
    schema.put("pattern", bytes.get("pattern"));
    child(child(schema, "properties"), "tuple").put("minItems", 1);
    List<String> forms = List.of(Prefix.class.getAnnotation(Rule.class).fields());
    Set<String> optional = new LinkedHashSet<>(child(schema, "properties").keySet());
    optional.removeAll(forms);
    // Unknown fields are refused by counting: one form, and the optional fields that are present.
    List<Object> counts = new ArrayList<>();
    for (Set<String> present : Sets.powerSet(optional)) {
      Map<String, Object> count = new TreeMap<>(Map.of("maxProperties", 1 + present.size()));
      if (!present.isEmpty()) {
        count.put("required", List.copyOf(present));
      }
      counts.add(count);
    }
    schema.put("anyOf", counts);
    // A keyword ignores values of other types. So only an object passes "maxLength: 0", and only a
    // string passes the last branch. A number passes every branch, and oneOf refuses that too.
    List<Object> branches = new ArrayList<>();
    for (String form : forms) {
      branches.add(new TreeMap<>(Map.of("required", List.of(form), "maxLength", 0)));
    }
    branches.add(new TreeMap<>(Map.of("required", List.of(forms.get(0)), "maxProperties", 0)));
    schema.put("oneOf", branches);
    return schema;
  }

  private static Map<String, Object> typed(String type, Object... keysAndValues) {
    Map<String, Object> schema = new LinkedHashMap<>(Map.of("type", type));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      schema.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return schema;
  }

  @SuppressWarnings("unchecked")
  private static void rule(Map<String, Object> schema, String cel, String message) {
    List<Object> rules =
        (List<Object>) schema.computeIfAbsent("x-kubernetes-validations", key -> new ArrayList<>());
    rules.add(new TreeMap<>(Map.of("rule", cel, "message", message)));
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> child(Map<String, Object> schema, String key) {
    return (Map<String, Object>) requireNonNull(schema.get(key));
  }
}
