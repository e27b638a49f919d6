package io.fdblens.cli.filter;

import com.google.common.primitives.Bytes;
import io.fdblens.core.keys.KeyText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads a key back from the text that reports print. The text can be ambiguous, since {@code (1)}
 * is a tuple and also three bytes, so each method gives all readings, the likeliest first.
 */
final class PrintedKey {
  private static final String BETWEEN_BOUNDS = " .. ";
  private static final String NO_FIRST_KEY = "(start)" + BETWEEN_BOUNDS;
  private static final String CUT = "...";

  /** More text than any printed key has cannot be from a report, and is taken as bytes alone. */
  private static final int LONGEST = 4000;

  private static final int MOST_BOUNDS = 4;

  private PrintedKey() {}

  /** The text itself, and if it may be a range or a key that was cut, the key that it starts at. */
  static List<String> firstKeys(String text) {
    List<String> keys = new ArrayList<>(List.of(text, text.strip()));
    if (text.startsWith(NO_FIRST_KEY)) {
      keys.add(text.substring(NO_FIRST_KEY.length()).replaceFirst(" \\\\xff$", ""));
    }
    int at = text.indexOf(BETWEEN_BOUNDS);
    for (int i = 0; i < MOST_BOUNDS && at >= 0; i++) {
      keys.add(text.substring(0, at));
      at = text.indexOf(BETWEEN_BOUNDS, at + 1);
    }
    return keys.stream()
        .flatMap(
            key ->
                key.endsWith(CUT)
                    ? Stream.of(key, key.substring(0, key.length() - CUT.length()))
                    : Stream.of(key))
        .filter(key -> !key.isEmpty())
        .distinct()
        .toList();
  }

  /** One key, without its tenant and directory: a tuple, text and then a tuple, or bytes. */
  static List<byte[]> readings(String text) {
    List<byte[]> readings = new ArrayList<>();
    int open = text.length() > LONGEST ? -1 : text.indexOf('(');
    for (; open >= 0 && readings.isEmpty(); open = text.indexOf('(', open + 1)) {
      for (byte[] head : bytes(text.substring(0, open))) {
        PrintedTuple.readings(text.substring(open))
            .forEach(tuple -> readings.add(Bytes.concat(head, tuple)));
      }
    }
    readings.addAll(bytes(text));
    return readings;
  }

  /** Empty if a backslash starts no escape. */
  static List<byte[]> bytes(String text) {
    try {
      return List.of(KeyText.parse(text));
    } catch (IllegalArgumentException e) {
      return List.of();
    }
  }
}
