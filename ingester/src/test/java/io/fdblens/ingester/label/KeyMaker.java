package io.fdblens.ingester.label;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import io.fdblens.core.keys.KeyText;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Draws keys from a description: fdbcli's notation, with a tuple in parentheses and each value to
 * draw in braces. Steps in braces apply from left to right, so {@code {zipf:500 le64}} is a skewed
 * number under 500 in eight little-endian bytes.
 */
final class KeyMaker {
  private static final Pattern PART = Pattern.compile("\\(([^)]*)\\)|\\{([^}]*)\\}|[^({]+");
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
  private static final String BASE_62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" + LETTERS;

  private final Random random;
  private long drawn;

  KeyMaker(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  byte[] key(String description) {
    drawn++;
    return bytes(description);
  }

  private byte[] bytes(String description) {
    ByteArrayOutputStream key = new ByteArrayOutputStream();
    for (Matcher part = PART.matcher(description); part.find(); ) {
      if (part.group(1) != null) {
        key.writeBytes(
            Tuple.fromStream(Splitter.on(", ").splitToStream(part.group(1)).map(this::element))
                .pack());
      } else {
        key.writeBytes(
            part.group(2) == null ? KeyText.parse(part.group()) : raw(value(part.group(2))));
      }
    }
    return key.toByteArray();
  }

  private Object element(String text) {
    if (text.endsWith("\"")) {
      byte[] quoted = bytes(text.substring(text.indexOf('"') + 1, text.length() - 1));
      return text.startsWith("b") ? quoted : new String(quoted, UTF_8);
    }
    return text.startsWith("{") ? value(text.substring(1, text.length() - 1)) : Long.valueOf(text);
  }

  private static byte[] raw(Object value) {
    return value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8);
  }

  private Object value(String steps) {
    Object value = 0L;
    for (String step : Splitter.on(' ').split(steps)) {
      List<String> fields = Splitter.on(':').limit(2).splitToList(step);
      value = step(fields.get(0), fields.size() == 1 ? "" : fields.get(1), value);
    }
    return value;
  }

  private Object step(String name, String argument, Object before) {
    int size = argument.matches("\\d{1,9}") ? Integer.parseInt(argument) : 0;
    long number = before instanceof Long n ? n : 0;
    // The same number always stands for the same word, UUID and so on.
    Random of = new Random(new Random(number * 7919 + 1).nextLong());
    return switch (name) {
      case "any" -> size == 0 ? random.nextLong() >>> 1 : 1L + random.nextInt(size);
      case "zipf" -> (long) Math.pow(size + 1, random.nextDouble());
      case "hot" -> random.nextInt(10) < 7 ? 7L : 1L + random.nextInt(size);
      case "next" -> size + drawn;
      case "millis" -> 1_800_000_000_000L + 13 * drawn;
      case "oneof" -> {
        List<String> choices = Splitter.on('|').splitToList(argument);
        yield choices.get(random.nextInt(choices.size()));
      }
      case "plus" -> number + Long.parseLong(argument);
      case "pad" -> ("%0" + size + "d").formatted(number);
      case "be16" -> Shorts.toByteArray((short) number);
      case "be32" -> Ints.toByteArray((int) number);
      case "be64" -> Longs.toByteArray(number);
      case "le32" -> ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt((int) number).array();
      case "le64" -> ByteBuffer.allocate(8).order(LITTLE_ENDIAN).putLong(number).array();
      case "varint" -> varint(number);
      case "double" -> number / 7.0;
      case "uuid" -> new UUID((of.nextLong() & ~0xf000L) | 0x4000, of.nextLong());
      case "bytes" -> bytes(of, size);
      case "hex" -> HexFormat.of().formatHex(bytes(of, size)).substring(0, size);
      case "base64" -> Base64.getEncoder().encodeToString(bytes(of, size));
      case "base64url" -> Base64.getUrlEncoder().withoutPadding().encodeToString(bytes(of, size));
      case "base62" -> text(of, BASE_62, size);
      case "letters" -> text(of, LETTERS, size);
      case "ulid" -> "01JH8Z" + text(of, "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 20);
      case "word" -> word(of);
      case "login" -> word(of) + (of.nextInt(3) == 0 ? "" + of.nextInt(100) : "");
      case "email" -> word(of) + "." + word(of) + "@example.com";
      case "title" ->
          word(of)
              + (" " + word(of)).repeat(of.nextInt(2))
              + (of.nextBoolean() ? " " + word(of) : "");
      case "file" -> word(of) + List.of(".txt", ".jpg", "_v2.pdf", "-final.doc").get(of.nextInt(4));
      case "path" -> path(of);
      case "date" -> LocalDate.of(2027, 1, 1).plusDays(number).toString();
      case "time" -> Instant.ofEpochMilli(number).toString();
      case "address" -> "10.%d.%d.%d".formatted(of.nextInt(4), of.nextInt(256), of.nextInt(256));
      case "stamp" -> stamp();
      case "versionstamp" -> Versionstamp.complete(stamp());
      default -> throw new IllegalArgumentException(name);
    };
  }

  private byte[] stamp() {
    return ByteBuffer.allocate(10).putLong(81_000_000_000L + 9001 * drawn).array();
  }

  private static byte[] varint(long number) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    long left = number;
    for (; left > 127; left >>>= 7) {
      bytes.write((int) left | 128);
    }
    bytes.write((int) left);
    return bytes.toByteArray();
  }

  private static String path(Random of) {
    StringBuilder path = new StringBuilder();
    for (int depth = 1 + of.nextInt(5); depth > 0; depth--) {
      path.append(word(new Random(31L * path.hashCode() + 7919L * 7919 * of.nextInt(6))))
          .append('/');
    }
    return path + word(of) + ".txt";
  }

  private static String word(Random of) {
    StringBuilder word = new StringBuilder();
    for (int i = 2 + of.nextInt(3); i > 0; i--) {
      word.append(text(of, "bcdfghklmnprstvz", 1)).append(text(of, "aeiou", 1));
    }
    return word.toString();
  }

  private static String text(Random of, String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    of.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private static byte[] bytes(Random of, int length) {
    byte[] bytes = new byte[length];
    of.nextBytes(bytes);
    return bytes;
  }
}
