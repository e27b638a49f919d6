package io.fdblens.core.spec;

import com.google.common.base.Splitter;
import io.fdblens.core.Problem;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns parsed YAML into records by their {@link Field}s and {@link Rule}s, as strictly as the API
 * server does, and collects every violation. No message quotes a value, which may be a password in
 * the wrong place.
 *
 * <p>Libraries were tried in its place. A JSON Schema validator answers a bad prefix with a regular
 * expression or six lines about oneOf, and lets a misspelt field pass. dev.cel lacks Kubernetes'
 * quantity(). Together they take 0.9 s of CPU at each start, where this takes 0.07 s.
 */
public final class Binder {
  private final List<Violation> violations = new ArrayList<>();

  Binder() {}

  /** A field's name in YAML. */
  public static String name(RecordComponent component) {
    String name = component.getAnnotation(Field.class).name();
    return name.isEmpty() ? component.getName() : name;
  }

  List<Violation> violations() {
    return violations;
  }

  /** Returns null if and only if it adds a violation. */
  <T> @Nullable T record(Class<T> type, Object yaml, String path) {
    if (!(yaml instanceof Map<?, ?> fields)) {
      refuse(path, "must be a mapping of fields");
      return null;
    }
    int before = violations.size();
    RecordComponent[] components = type.getRecordComponents();
    List<String> names = Arrays.stream(components).map(Binder::name).toList();
    for (Object key : fields.keySet()) {
      if (!names.contains(String.valueOf(key))) {
        refuse(child(path, String.valueOf(key)), unknown(String.valueOf(key), names));
      }
    }
    @Nullable Object[] values = new Object[components.length];
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      values[i] = field(components[i], fields.get(names.get(i)), child(path, names.get(i)));
    }
    if (violations.size() > before) {
      return null;
    }
    for (Rule rule : type.getAnnotationsByType(Rule.class)) {
      if (!rule.kind()
          .holds(Arrays.stream(rule.fields()).map(name -> given(fields, name)).toList())) {
        refuse(path, rule.message());
      }
    }
    try {
      return violations.size() > before
          ? null
          : type.getDeclaredConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " cannot be bound", e);
    }
  }

  /** The value of one of a rule's fields, or null if it is missing or an empty list. */
  private static @Nullable Object given(Map<?, ?> fields, String dottedName) {
    Object value = fields;
    for (String name : Splitter.on('.').split(dottedName)) {
      value = value instanceof Map<?, ?> nested ? nested.get(name) : null;
    }
    return List.of().equals(value) ? null : value;
  }

  private @Nullable Object field(RecordComponent component, @Nullable Object yaml, String path) {
    Field field = component.getAnnotation(Field.class);
    if (yaml != null) {
      return value(component.getGenericType(), field, yaml, path);
    }
    if (field.required()) {
      return refuse(path, "is required");
    }
    if (!field.byDefault().isEmpty()) {
      return value(component.getGenericType(), field, YamlDocument.value(field.byDefault()), path);
    }
    return component.getType() == List.class
        ? List.of()
        : component.getType() == Map.class ? Map.of() : null;
  }

  private @Nullable Object value(Type type, Field field, @Nullable Object yaml, String path) {
    if (yaml == null) {
      return refuse(path, "is empty; give a value or remove it");
    }
    if (type instanceof ParameterizedType generic) {
      Type[] of = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? list(of[0], field, yaml, path)
          : map(of[1], yaml, path);
    }
    if (type == String.class) {
      return string(field, yaml, path);
    }
    if (type == Boolean.class || type == boolean.class) {
      return yaml instanceof Boolean ? yaml : refuse(path, "must be true or false, without quotes");
    }
    if (type == Double.class || type == int.class || type == Integer.class) {
      return number(type != Double.class, field, yaml, path);
    }
    if (type == Size.class) {
      return size(field, yaml, path);
    }
    if (type instanceof Class<?> choices && choices.isEnum()) {
      return Arrays.<Object>stream(choices.getEnumConstants())
          .filter(choice -> choice.toString().equals(yaml))
          .findFirst()
          .orElseGet(() -> refuse(path, field.hint()));
    }
    if (type == Object.class) {
      return yaml instanceof String || yaml instanceof Integer || yaml instanceof Long
          ? yaml
          : refuse(path, "must be a string or an integer");
    }
    if (type == Prefix.class && !(yaml instanceof Map)) {
      int before = violations.size();
      Prefix prefix = record(Prefix.class, Map.of("bytes", yaml), path);
      violations
          .subList(before, violations.size())
          .replaceAll(v -> new Violation(path, v.message()));
      return prefix;
    }
    return record((Class<?>) type, yaml, path);
  }

  private @Nullable Object list(Type itemType, Field field, Object yaml, String path) {
    if (!(yaml instanceof List<?> items)) {
      return refuse(path, "must be a list, such as [a, b]");
    }
    if (items.size() > field.maxItems()) {
      return refuse(path, "must have at most " + field.maxItems() + " items");
    }
    List<Object> bound = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Object item = value(itemType, field, items.get(i), path + "[" + i + "]");
      if (item != null) {
        bound.add(item);
      }
    }
    return List.copyOf(bound);
  }

  private @Nullable Object map(Type valueType, Object yaml, String path) {
    if (!(yaml instanceof Map<?, ?> entries)) {
      return refuse(path, "must be a mapping");
    }
    Map<String, Object> bound = new TreeMap<>();
    entries.forEach(
        (key, value) -> {
          if (value != null && valueType == String.class && !(value instanceof String)) {
            refuse(child(path, String.valueOf(key)), "must be a string; put it in quotes");
          } else if (value != null) {
            bound.put(String.valueOf(key), value);
          }
        });
    return bound;
  }

  private @Nullable Object string(Field field, Object yaml, String path) {
    if (!(yaml instanceof String text)) {
      return refuse(path, "must be a string; put it in quotes");
    }
    if (text.codePointCount(0, text.length()) > field.maxLength()) {
      return refuse(path, "must have at most " + field.maxLength() + " characters");
    }
    // In Java, $ also matches before a final line break. In the API server it does not.
    String pattern = field.pattern().replaceFirst("[$]$", "\\\\z");
    return Pattern.compile(pattern).matcher(text).find() ? text : refuse(path, field.hint());
  }

  private @Nullable Object number(boolean whole, Field field, Object yaml, String path) {
    if (!(yaml instanceof Number number)) {
      return refuse(path, field.hint() + ", as a plain number without quotes or unit");
    }
    double value = number.doubleValue();
    boolean within =
        value >= Double.parseDouble(field.min()) && value <= Double.parseDouble(field.max());
    if (!within || (whole && value != Math.rint(value))) {
      return refuse(path, field.hint());
    }
    return whole ? (Object) number.intValue() : (Object) value;
  }

  private @Nullable Object size(Field field, Object yaml, String path) {
    try {
      // YAML reads 1e8 as a float, and kubectl sends it to the API server as an integer.
      Object written = yaml instanceof Double d && d == Math.rint(d) ? d.longValue() : yaml;
      Size size =
          Size.parse(
              written instanceof String || written instanceof Integer || written instanceof Long
                  ? written.toString()
                  : "");
      boolean within =
          size.bytes() >= Size.parse(field.min()).bytes()
              && size.bytes() <= Size.parse(field.max()).bytes();
      return within ? size : refuse(path, field.hint());
    } catch (Problem notASize) {
      return refuse(path, field.hint());
    }
  }

  private static String unknown(String key, List<String> names) {
    return names.stream()
        .filter(name -> loosely(name).equals(loosely(key)))
        .findFirst()
        .map(name -> "unknown field; write " + name)
        .orElse("unknown field; the fields here are " + String.join(", ", names));
  }

  private static String loosely(String name) {
    return name.replaceAll("[-_]|e?s$", "").toLowerCase(Locale.ROOT);
  }

  private static String child(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  private @Nullable Object refuse(String path, String message) {
    violations.add(new Violation(path, message));
    return null;
  }
}
