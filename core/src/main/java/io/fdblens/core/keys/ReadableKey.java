package io.fdblens.core.keys;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints a key as a tuple, as text and then a tuple, or else in fdbcli's notation. The views do the
 * same for stored rows in parts/key_text.sql, and a test checks that the two agree.
 */
public final class ReadableKey {
  /** So many zeros in a row are more likely a fixed-width number than nulls. */
  private static final int UNLIKELY_NULLS = 3;

  private ReadableKey() {}

  /**
   * Prints what follows a directory's prefix after its path.
   *
   * @param directory empty for a key that is in none
   */
  public static String of(String directory, byte[] key) {
    if (key.length == 0) {
      return directory;
    }
    String text = directory.isEmpty() ? null : tuple(key, 0, false);
    if (text == null && key[0] != Tuples.NULL && textLength(key) < key.length) {
      text = tuple(key, 0, true);
    }
    text = text == null ? textThenTuple(key) : text;
    return (directory.isEmpty() ? "" : directory + " ")
        + (text == null ? KeyText.escape(key) : text);
  }

  private static @Nullable String textThenTuple(byte[] key) {
    int start = 0;
    while (start < key.length && (key[start] & 0xff) >= ' ') {
      start++;
    }
    if (start == 0 || start == key.length || key[start] == Tuples.NULL) {
      return null;
    }
    // After text, any tuple is believed. After binary bytes, only one that starts with a string is.
    boolean likely = textLength(key) == start || key[start] == Tuples.STRING;
    String tuple = likely ? tuple(key, start, true) : null;
    return tuple == null ? null : KeyText.escape(key, 0, start) + tuple;
  }

  /** Null unless the rest is a tuple, which may have the \xff of a range's end after it. */
  private static @Nullable String tuple(byte[] key, int from, boolean mayBeBinary) {
    List<String> elements = new ArrayList<>();
    int at = from;
    int nulls = 0;
    while (at < key.length && !(at > from && at == key.length - 1 && key[at] == (byte) 0xff)) {
      int end = Tuples.elementEnd(key, at, key.length);
      nulls = key[at] == Tuples.NULL ? nulls + 1 : 0;
      if (end < 0 || (mayBeBinary && nulls == UNLIKELY_NULLS)) {
        return null;
      }
      elements.add(Tuples.text(key, at, end));
      at = end;
    }
    return "(" + String.join(", ", elements) + (at < key.length ? ") \\xff" : ")");
  }

  private static int textLength(byte[] key) {
    int length = 0;
    while (length < key.length && key[length] >= ' ' && key[length] < 127) {
      length++;
    }
    return length;
  }
}
