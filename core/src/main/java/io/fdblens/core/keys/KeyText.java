package io.fdblens.core.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** The notation of fdbcli: printable ASCII as it is, a doubled backslash, and {@code \xNN}. */
public final class KeyText {
  private static final HexFormat HEX = HexFormat.of();

  private KeyText() {}

  public static String escape(byte[] key) {
    return escape(key, 0, key.length);
  }

  public static String escape(byte[] bytes, int from, int to) {
    StringBuilder text = new StringBuilder(to - from);
    for (int i = from; i < to; i++) {
      byte b = bytes[i];
      if (b == '\\') {
        text.append("\\\\");
      } else if (b >= 32 && b < 127) {
        text.append((char) b);
      } else {
        HEX.toHexDigits(text.append("\\x"), b);
      }
    }
    return text.toString();
  }

  /**
   * The inverse of {@link #escape}. Text outside ASCII stands for its UTF-8 bytes.
   *
   * @throws IllegalArgumentException if a backslash starts no escape
   */
  public static byte[] parse(String text) {
    byte[] typed = text.getBytes(UTF_8);
    ByteArrayOutputStream key = new ByteArrayOutputStream(typed.length);
    int i = 0;
    while (i < typed.length) {
      if (typed[i] != '\\') {
        key.write(typed[i++]);
      } else if (i + 1 < typed.length && typed[i + 1] == '\\') {
        key.write('\\');
        i += 2;
      } else if (i + 3 < typed.length
          && typed[i + 1] == 'x'
          && HexFormat.isHexDigit(typed[i + 2])
          && HexFormat.isHexDigit(typed[i + 3])) {
        key.write(HexFormat.fromHexDigit(typed[i + 2]) << 4 | HexFormat.fromHexDigit(typed[i + 3]));
        i += 4;
      } else {
        throw new IllegalArgumentException(
            "the backslash at byte %d starts no escape; write \\xNN for a byte or \\\\ for a backslash"
                .formatted(i + 1));
      }
    }
    return key.toByteArray();
  }
}
