package io.fdblens.core.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.apple.foundationdb.tuple.Tuple;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Finds and prints the elements of the tuple layer's encoding, in keys that may not be tuples. */
public final class Tuples {
  public static final int NULL = 0x00;
  public static final int BYTES = 0x01;
  public static final int STRING = 0x02;
  public static final int NESTED = 0x05;
  public static final int ZERO = 0x14;
  public static final int FALSE = 0x26;
  public static final int TRUE = 0x27;

  private static final int VERSIONSTAMP = 0x33;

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

  /** One whole element, such as {@code "sku"}, {@code 17} or a nested tuple. */
  public static String text(byte[] key, int from, int to) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    boolean opened = true;
    for (int at = from; at < to; ) {
      boolean closes = depth > 0 && key[at] == NULL && !escapedZero(key, at, to);
      text.append(opened || closes ? "" : ", ");
      opened = key[at] == NESTED;
      if (opened || closes) {
        text.append(opened ? '(' : ')');
        depth += opened ? 1 : -1;
        at++;
      } else {
        int end = key[at] == NULL && depth > 0 ? at + 2 : elementEnd(key, at, to);
        text.append(single(key, at, end));
        at = end;
      }
    }
    return text.toString();
  }

  private static String single(byte[] key, int from, int to) {
    if (key[from] == NULL) {
      return "null";
    }
    if (key[from] == BYTES || key[from] == STRING) {
      // The tuple layer is not used here, since it refuses a string that is not UTF-8.
      String stored = new String(key, from + 1, to - from - 2, ISO_8859_1);
      byte[] bytes = stored.replace("\0\377", "\0").getBytes(ISO_8859_1);
      return (key[from] == BYTES ? "b" : "") + quoted(KeyText.escape(bytes));
    }
    if (key[from] == VERSIONSTAMP) {
      return "versionstamp(" + HexFormat.of().formatHex(key, from + 1, to) + ")";
    }
    Object value = Tuple.fromBytes(key, from, to - from).get(0);
    return value instanceof Float || value instanceof Double
        ? decimal(value.toString())
        : value.toString();
  }

  /**
   * Rewrites a floating-point number as ClickHouse prints it, so that keys read the same in views.
   */
  private static String decimal(String java) {
    if (java.equals("NaN") || java.endsWith("Infinity")) {
      return java.replace("NaN", "nan").replace("Infinity", "inf");
    }
    BigDecimal number = new BigDecimal(java).abs().stripTrailingZeros();
    boolean plain = number.scale() <= 0 && number.precision() - number.scale() <= 21;
    return (java.startsWith("-") ? "-" : "")
        + (plain ? number.toPlainString() : number.toString().replace("+", "").replace('E', 'e'));
  }

  public static String quoted(String escaped) {
    return '"' + escaped.replace("\"", "\\\"") + '"';
  }

  /**
   * Inside a string, \x00\xff stands for a zero byte. At the very end of a key it cannot, since the
   * string would be left open: there the \xff ends a range.
   */
  private static boolean escapedZero(byte[] key, int at, int end) {
    return at + 2 < end && key[at + 1] == (byte) 0xff;
  }

  private static int fixedLength(int code) {
    return switch (code) {
      case NULL, FALSE, TRUE -> 0;
      case 0x20 -> 4;
      case 0x21 -> 8;
      case 0x30 -> 16;
      case VERSIONSTAMP -> 12;
      default -> isInteger(code) ? Math.abs(code - ZERO) : -1;
    };
  }
}
