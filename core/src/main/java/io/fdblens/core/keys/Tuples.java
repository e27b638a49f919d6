package io.fdblens.core.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and prints the elements of the tuple layer's encoding, in keys that may not be tuples. */
public final class Tuples {
  public static final int NULL = 0x00;
  public static final int BYTES = 0x01;
  public static final int STRING = 0x02;
  public static final int NESTED = 0x05;
  public static final int ZERO = 0x14;
  public static final int FALSE = 0x26;
  public static final int TRUE = 0x27;

  private Tuples() {}

  public static boolean isInteger(int code) {
    return code >= ZERO - 8 && code <= ZERO + 8;
  }

  /** Where the element ends, with all that is nested in it, or -1 if none starts here. */
  public static int elementEnd(byte[] key, int start, int end) {
    int at = start;
    int depth = 0;
    do {
      int code = key[at++] & 0xff;
      if (code == NESTED) {
        depth++;
      } else if (code == NULL && depth > 0) {
        if (escapedZero(key, at - 1, end)) {
          at++;
        } else {
          depth--;
        }
      } else if (code == BYTES || code == STRING) {
        while (at < end && (key[at] != 0 || escapedZero(key, at, end))) {
          at++;
        }
        at++;
      } else {
        int length = fixedLength(code);
        if (length < 0) {
          return -1;
        }
        at += length;
      }
    } while (depth > 0 && at < end);
    return depth == 0 && at <= end ? at : -1;
  }

  /** One whole element, such as {@code "sku"} or {@code 17}. */
  public static String text(byte[] key, int from, int to) {
    try {
      return text(Tuple.fromBytes(key, from, to - from).get(0));
    } catch (IllegalArgumentException malformed) {
      return KeyText.escape(key, from, to);
    }
  }

  private static String text(@Nullable Object element) {
    if (element instanceof List<?> nested) {
      return nested.stream().map(Tuples::text).collect(joining(", ", "(", ")"));
    }
    if (element instanceof byte[] bytes) {
      return "b" + quoted(KeyText.escape(bytes));
    }
    if (element instanceof Versionstamp stamp) {
      return "versionstamp(" + HexFormat.of().formatHex(stamp.getBytes()) + ")";
    }
    return element instanceof String string
        ? quoted(KeyText.escape(string.getBytes(UTF_8)))
        : String.valueOf(element);
  }

  public static String quoted(String escaped) {
    return '"' + escaped.replace("\"", "\\\"") + '"';
  }

  private static boolean escapedZero(byte[] key, int at, int end) {
    return at + 1 < end && key[at + 1] == (byte) 0xff;
  }

  private static int fixedLength(int code) {
    return switch (code) {
      case NULL, FALSE, TRUE -> 0;
      case 0x20 -> 4;
      case 0x21 -> 8;
      case 0x30 -> 16;
      case 0x33 -> 12;
      default -> isInteger(code) ? Math.abs(code - ZERO) : -1;
    };
  }
}
