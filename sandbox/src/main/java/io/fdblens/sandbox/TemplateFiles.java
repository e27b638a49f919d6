package io.fdblens.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Configuration files that lie beside a class, with {@code @NAME@} where a value goes. */
public final class TemplateFiles {
  private TemplateFiles() {}

  public static String fill(Class<?> owner, String name, Map<String, ?> values) {
    try {
      String text = Resources.toString(Resources.getResource(owner, name), UTF_8);
      for (Map.Entry<String, ?> value : values.entrySet()) {
        text = text.replace("@" + value.getKey() + "@", value.getValue().toString());
      }
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
