package io.fdblens.core.spec;

import static java.util.stream.Collectors.joining;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways to get a {@link Spec}. Each throws a {@link Problem} that lists all that is wrong. */
public final class Specs {
  public static final String GROUP = "fdblens.io";
  public static final String VERSION = "v1alpha1";
  public static final String KIND = "ProfileAnalyzer";

  private Specs() {}

  /**
   * Reads a configuration: a bare spec, or a file with one ProfileAnalyzer among other objects. It
   * may lack a source and a ClickHouse URL. A resource's clusterName defaults as in Kubernetes.
   */
  public static Spec readConfig(Path file) {
    List<YamlDocument> documents =
        read(file).stream()
            .filter(
                d ->
                    !(d.content() instanceof Map<?, ?> m)
                        || m.get("kind") == null
                        || KIND.equals(m.get("kind")))
            .toList();
    if (documents.size() != 1) {
      throw new Problem(
          BadInput.SPEC,
          "%s must hold one %s or one bare spec, and holds %d"
              .formatted(file, KIND, documents.size()));
    }
    YamlDocument document = documents.get(0);
    Function<Violation, String> describe = v -> file + ":" + document.line(v.path()) + ": " + v;
    if (document.content() instanceof Map<?, ?> resource
        && resource.get("spec") instanceof Map<?, ?> spec) {
      Map<Object, Object> named = new LinkedHashMap<>(spec);
      if (resource.get("metadata") instanceof Map<?, ?> metadata && metadata.get("name") != null) {
        Object namespace = metadata.get("namespace");
        named.putIfAbsent(
            "clusterName",
            defaultClusterName(namespace == null ? "default" : namespace, metadata.get("name")));
      }
      return bind(Spec.class, named, "spec", describe);
    }
    return bind(Spec.class, document.content(), "", describe);
  }

  /** Binds a bare spec, given as maps and lists. */
  public static Spec config(Map<String, ?> spec) {
    return bind(Spec.class, spec, "", Violation::toString);
  }

  /** Binds the spec of a resource, which must name its source. */
  public static Spec resource(@Nullable Object spec) {
    return bind(ResourceRoot.class, Collections.singletonMap("spec", spec), "", Violation::toString)
        .spec();
  }

  /** Everything for which {@link #resource} would refuse the spec. */
  public static List<Violation> check(@Nullable Object spec) {
    Binder binder = new Binder();
    binder.record(ResourceRoot.class, Collections.singletonMap("spec", spec), "");
    return binder.violations();
  }

  public static String defaultClusterName(Object namespace, Object name) {
    return namespace + "/" + name;
  }

  public static List<YamlDocument> read(Path file) {
    if (Files.isDirectory(file)) {
      throw new Problem(BadInput.SPEC, file + ": is a directory; name the files in it");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return YamlDocument.readAll(in, file.toString());
    } catch (NoSuchFileException e) {
      throw new Problem(BadInput.SPEC, file + ": no such file", e);
    } catch (IOException e) {
      throw new Problem(BadInput.SPEC, file + ": cannot be read: " + e, e);
    }
  }

  private static <T> T bind(
      Class<T> type, Object yaml, String path, Function<Violation, String> describe) {
    Binder binder = new Binder();
    T bound = binder.record(type, yaml, path);
    if (bound == null) {
      throw new Problem(
          BadInput.SPEC, binder.violations().stream().map(describe).collect(joining(". ")));
    }
    return bound;
  }
}
