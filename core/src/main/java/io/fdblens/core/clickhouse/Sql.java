package io.fdblens.core.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * Loads SQL files from the class path. They are Mustache templates so that they can share parts.
 * Users' text never goes into a template: it travels as a query parameter.
 */
public final class Sql {
  private static final DefaultMustacheFactory TEMPLATES = new DefaultMustacheFactory("io/fdblens");

  private Sql() {}

  /** The path is relative to {@code io/fdblens} and has no extension. */
  public static String load(String path) {
    return load(path, Map.of());
  }

  /** For a file that is no template. Mustache takes quadratic time over one of many lines. */
  static String read(String path) {
    try {
      return Resources.toString(
          Resources.getResource(Sql.class, "/io/fdblens/" + path + ".sql"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String load(String path, Map<String, ?> values) {
    return TEMPLATES.compile(path + ".sql").execute(new StringWriter(), values).toString().strip();
  }
}
