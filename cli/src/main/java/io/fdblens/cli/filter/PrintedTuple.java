package io.fdblens.cli.filter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.primitives.Bytes;
import io.fdblens.core.keys.Tuples;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The inverse of {@link Tuples#text}, for a whole tuple in its brackets. */
final class PrintedTuple {
  /** A number can be an integer, a double or a float, so the readings multiply. */
  private static final int MOST_READINGS = 27;

  private static final int VERSIONSTAMP = 0x33;
  private static final Pattern TOKEN =
      Pattern.compile(
          "[ ,]*+(?:(?<open>\\()|(?<close>\\))|(?<binary>b)?\"(?<string>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|(?<word>null|true|false)|versionstamp\\((?<stamp>\\p{XDigit}{24})\\)"
              + "|(?<uuid>\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})"
              + "|(?<number>-?(?:inf|nan|\\d{1,40}(?:\\.\\d+)?(?:e-?\\d+)?)))");

  private PrintedTuple() {}

  /** Empty unless the text is a tuple, which may have a bound's \x00 or \xff after it. */
  static List<byte[]> readings(String text) {
    List<byte[]> readings = List.of(new byte[0]);
    Matcher token = TOKEN.matcher(text).region(1, text.length());
    int depth = 1;
    while (token.lookingAt()) {
      depth += token.group("open") != null ? 1 : token.group("close") != null ? -1 : 0;
      if (depth == 0) {
        String rest = text.substring(token.end());
        boolean ends = rest.matches("(?: \\\\x(?:00|ff))?");
        return ends ? extended(readings, PrintedKey.bytes(rest.strip())) : List.of();
      }
      readings = extended(readings, encodings(token, depth > 1));
      token.region(token.end(), text.length());
    }
    return List.of();
  }

  private static List<byte[]> extended(List<byte[]> starts, List<byte[]> ends) {
    return starts.stream()
        .flatMap(start -> ends.stream().map(end -> Bytes.concat(start, end)))
        .limit(MOST_READINGS)
        .toList();
  }

  private static List<byte[]> encodings(Matcher token, boolean nested) {
    if (token.group("string") != null) {
      int code = token.group("binary") == null ? Tuples.STRING : Tuples.BYTES;
      // Of a backslash and a quote only the quote is kept. Other escapes are fdbcli's.
      String escaped = token.group("string").replaceAll("(\\\\\\\\)|\\\\(\")", "$1$2");
      return PrintedKey.bytes(escaped).stream().map(bytes -> string(code, bytes)).toList();
    } else if (token.group("number") != null) {
      return numbers(token.group("number"));
    } else if (token.group("uuid") != null) {
      return List.of(Tuple.from(UUID.fromString(token.group("uuid"))).pack());
    } else if (token.group("stamp") != null) {
      return List.of(Bytes.concat(of(VERSIONSTAMP), HexFormat.of().parseHex(token.group("stamp"))));
    } else if ("null".equals(token.group("word"))) {
      return List.of(nested ? of(Tuples.NULL, 0xff) : of(Tuples.NULL));
    } else if (token.group("word") != null) {
      return List.of(of(token.group("word").equals("true") ? Tuples.TRUE : Tuples.FALSE));
    }
    return List.of(of(token.group("open") != null ? Tuples.NESTED : Tuples.NULL));
  }

  /** Not by the tuple layer, which refuses a string that is not UTF-8. */
  private static byte[] string(int code, byte[] bytes) {
    byte[] body = new String(bytes, ISO_8859_1).replace("\0", "\0\377").getBytes(ISO_8859_1);
    return Bytes.concat(of(code), body, of(Tuples.NULL));
  }

  private static List<byte[]> numbers(String text) {
    List<byte[]> encodings = new ArrayList<>();
    if (text.matches("-?\\d+")) {
      encodings.add(Tuple.from(new BigInteger(text)).pack());
    }
    String java = text.replace("inf", "Infinity").replace("nan", "NaN");
    encodings.add(Tuple.from(Double.parseDouble(java)).pack());
    encodings.add(Tuple.from(Float.parseFloat(java)).pack());
    return encodings;
  }

  private static byte[] of(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }
}
