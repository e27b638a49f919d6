package io.fdblens.ingester.write;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.fdblens.core.Problem;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The documents in ClickHouse. A field that this build does not know is passed over. */
final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private Json() {}

  static byte[] write(Object document) {
    try {
      return MAPPER.writeValueAsBytes(document);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T read(Bytes json, Class<T> type) {
    try {
      return MAPPER.readValue(json.array(), json.offset(), json.length(), type);
    } catch (IOException e) {
      throw new Problem(
          "CheckpointUnreadable",
          "a %s in ClickHouse cannot be read; restore the database from a backup"
              .formatted(type.getSimpleName()),
          e);
    }
  }
}
