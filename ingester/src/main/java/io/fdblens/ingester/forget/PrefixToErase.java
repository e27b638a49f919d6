package io.fdblens.ingester.forget;

import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.keys.ReadableKey;
import io.fdblens.ingester.source.Bytes;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;

/**
 * The prefix of the keys to erase, and the parameters by which SQL finds it in rows and in names.
 * ClickHouse keeps the text of every statement that changes a table, so those statements get only
 * hashes of the prefix.
 */
public record PrefixToErase(Bytes bytes) {
  private static final Splitter PARTS =
      Splitter.on(CharMatcher.anyOf("/:|#,;=()\" ")).omitEmptyStrings();

  /** Schema 1 named an unknown prefix by so many of a key's first bytes. */
  private static final int SCHEMA_1_BYTES = 16;

  public PrefixToErase {
    if (bytes.isEmpty() || bytes.at(0) == 0xff) {
      throw new Problem(
          BadInput.USAGE,
          "the prefix must start some of an application's keys; leave it out to erase all history");
    }
  }

  Map<String, Object> parameters() {
    return Map.of(
        "length", bytes.length(),
        "prefix", hash(bytes.toArray()),
        "prefix_end", hash(strinc(bytes.toArray())),
        "in_names", inNames(),
        "in_definitions", inDefinitions(),
        "salt", new SecureRandom().nextLong());
  }

  /** As ClickHouse's sipHash64. */
  private static String hash(byte[] key) {
    return Long.toUnsignedString(Hashing.sipHash24(0, 0).hashBytes(key).asLong());
  }

  /**
   * A regular expression that finds the last part of the prefix in a name, such as alice for
   * /users/alice. A number, as in /users/17, counts only after the word before it or a "?", since
   * many keys hold 17 by chance.
   */
  private String inNames() {
    List<String> parts = parts();
    String last = parts.get(parts.size() - 1);
    String previous = parts.size() > 1 ? parts.get(parts.size() - 2) : "0";
    String before =
        isNumber(last) && !isNumber(previous)
            ? "(%s|\\?)\\W{1,4}".formatted(quoted(previous))
            : "(^|\\W)";
    boolean mayGoOn = bytes.toString().endsWith(last);
    String whole = before + quoted(last) + (mayGoOn ? "" : "(\\W|$)");
    return bytes.length() > SCHEMA_1_BYTES
        ? whole + "|^" + quoted(bytes.slice(0, SCHEMA_1_BYTES).toString()) + "$"
        : whole;
  }

  /** The same for a name's definition, which holds words, or a key's first bytes, in hex. */
  private String inDefinitions() {
    List<String> parts = parts();
    return ":u%s|[=,]%s"
        .formatted(
            bytes.slice(0, Math.min(bytes.length(), SCHEMA_1_BYTES)).hex(),
            Bytes.of(parts.get(parts.size() - 1).getBytes(UTF_8)).hex());
  }

  private List<String> parts() {
    List<String> parts = PARTS.splitToList(ReadableKey.of("", bytes.toArray()));
    return parts.isEmpty() ? List.of(bytes.toString()) : parts;
  }

  private static boolean isNumber(String part) {
    return part.matches("-?\\d+");
  }

  private static String quoted(String text) {
    return text.replaceAll("\\p{Punct}", "\\\\$0");
  }
}
