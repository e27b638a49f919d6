package io.fdblens.core.clickhouse;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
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

  public static String load(String path, Map<String, ?> values) {
    return TEMPLATES.compile(path + ".sql").execute(new StringWriter(), values).toString().strip();
  }
}
