package io.fdblens.core.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.base.CharMatcher;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The layout of a kind of key: literal bytes and named ids. docs/keys.md has the syntax. */
public final class KeyTemplate {
  private static final String NAME = "[A-Za-z_][A-Za-z0-9_]*";
  private static final String TYPE =
      "text|rest|element|uuid|u8|u(?:16|32|64)[bl]e|bytes[1-9][0-9]?";

  /** What a template for text or binary keys looks like, to Java and to RE2. */
  public static final String SYNTAX =
      "^(?:[^\\\\{}\\x00-\\x1f\\x7f-\\xff]|\\\\\\\\|\\\\x[0-9a-fA-F]{2}|\\{"
          + NAME
          + "(?::(?:"
          + TYPE
          + "))?\\})+$";

  private static final Pattern ID = Pattern.compile("\\{(" + NAME + ")(?::(" + TYPE + "))?\\}");
  private static final int LONGEST_VALUE = 200;

  private enum Type {
    LITERAL,
    /** Up to the literal that follows it, or else to the end of the key. */
    TEXT,
    REST,
    ELEMENT,
    UUID,
    BIG_ENDIAN,
    LITTLE_ENDIAN,
    BYTES
  }

  /** A literal, which has bytes, or an id, which has a name. The width is 0 if it varies. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Part(Type type, String name, byte[] bytes, int width) {}

  /**
   * One part of a key, by its offsets.
   *
   * @param named whether a template describes it
   */
  public record Span(Form form, int from, int to, boolean named) {
    /** BYTES are an id of fixed width. */
    public enum Form {
      LITERAL,
      TEXT,
      ELEMENT,
      BYTES
    }
  }

  private final List<Part> parts;

  /** How many parts a range's bound must have: up to the last literal. */
  private final int required;

  private KeyTemplate(List<Part> parts) {
    this.parts = List.copyOf(parts);
    int last = parts.size();
    while (last > 0 && parts.get(last - 1).type != Type.LITERAL) {
      last--;
    }
    this.required = last;
  }

  /** From text that fits {@link #SYNTAX}. */
  public static KeyTemplate ofKey(String template) {
    List<Part> parts = new ArrayList<>();
    Matcher id = ID.matcher(template);
    int at = 0;
    while (id.find()) {
      addLiteral(parts, KeyText.parse(template.substring(at, id.start())));
      parts.add(id(id.group(1), id.group(2) == null ? "text" : id.group(2)));
      at = id.end();
    }
    addLiteral(parts, KeyText.parse(template.substring(at)));
    return new KeyTemplate(parts);
  }

  /** From strings and integers, in which "{name}" stands for any one element. */
  public static KeyTemplate ofTuple(List<Object> elements) {
    List<Part> parts = new ArrayList<>();
    for (Object element : elements) {
      Matcher id = ID.matcher(element.toString());
      if (id.matches()) {
        parts.add(id(id.group(1), id.group(2) == null ? "element" : id.group(2)));
      } else {
        addLiteral(parts, Tuple.from(element).pack());
      }
    }
    return new KeyTemplate(parts);
  }

  /** The name in "{name}", or null if the text is anything else. */
  public static @Nullable String idName(String text) {
    Matcher id = ID.matcher(text);
    return id.matches() ? id.group(1) : null;
  }

  private static void addLiteral(List<Part> parts, byte[] bytes) {
    if (bytes.length > 0) {
      parts.add(new Part(Type.LITERAL, "", bytes, bytes.length));
    }
  }

  private static Part id(String name, String type) {
    byte[] none = {};
    String digits = type.replaceAll("\\D", "");
    return switch (type) {
      case "text" -> new Part(Type.TEXT, name, none, 0);
      case "rest" -> new Part(Type.REST, name, none, 0);
      case "element" -> new Part(Type.ELEMENT, name, none, 0);
      case "uuid" -> new Part(Type.UUID, name, none, 16);
      default ->
          type.startsWith("bytes")
              ? new Part(Type.BYTES, name, none, Integer.parseInt(digits))
              : new Part(
                  type.endsWith("le") ? Type.LITTLE_ENDIAN : Type.BIG_ENDIAN,
                  name,
                  none,
                  Integer.parseInt(digits) / 8);
    };
  }

  /** The length that the offsets of {@link #match} must have. */
  public int size() {
    return parts.size() + 1;
  }

  /**
   * Matches a whole key, or a range's bound, which may lack the ids at the end.
   *
   * @param offsets gets where each part begins, and then where the last ends
   * @return how many parts the key has, or -1 if it does not match
   */
  public int match(byte[] key, int from, int to, boolean bound, int[] offsets) {
    int at = from;
    for (int i = 0; ; i++) {
      offsets[i] = at;
      boolean ended =
          at == to || (bound && at == to - 1 && (key[at] == 0 || key[at] == (byte) 0xff));
      if (i == parts.size()) {
        return ended ? i : -1;
      }
      if (ended && bound && i >= required) {
        return i;
      }
      at = end(i, key, at, to);
      if (at < 0) {
        return -1;
      }
    }
  }

  /**
   * The parts of a key, or of the start of one, for as long as they match. It stops before text
   * that holds one of the separators. A template that has literals gives nothing unless one of them
   * has matched.
   */
  public List<Span> leadingParts(byte[] key, int from, String separators) {
    List<Span> spans = new ArrayList<>();
    for (int i = 0, at = from; i < parts.size() && at < key.length; i++) {
      Part part = parts.get(i);
      boolean endsInLiteral =
          key.length - at < part.bytes.length
              && Arrays.mismatch(key, at, key.length, part.bytes, 0, key.length - at) < 0;
      int end = endsInLiteral ? key.length : end(i, key, at, key.length);
      if (end < 0
          || part.type == Type.REST
          || (part.type == Type.TEXT
              && CharMatcher.anyOf(separators)
                  .matchesAnyOf(new String(key, at, end - at, ISO_8859_1)))) {
        break;
      }
      Span.Form form =
          switch (part.type) {
            case LITERAL -> Span.Form.LITERAL;
            case TEXT -> Span.Form.TEXT;
            case ELEMENT -> Span.Form.ELEMENT;
            default -> Span.Form.BYTES;
          };
      spans.add(new Span(form, at, end, true));
      at = end;
    }
    boolean fits =
        required == 0 || spans.stream().anyMatch(span -> span.form() == Span.Form.LITERAL);
    return fits ? spans : List.of();
  }

  private int end(int index, byte[] key, int at, int to) {
    Part part = parts.get(index);
    return switch (part.type) {
      case LITERAL -> has(key, at, to, part.bytes) ? at + part.width : -1;
      case ELEMENT -> at < to ? Tuples.elementEnd(key, at, to) : -1;
      case REST -> to;
      case TEXT -> textEnd(index, key, at, to);
      default -> at + part.width <= to ? at + part.width : -1;
    };
  }

  /**
   * Text ends at the literal that follows it. At the end of a template it ends at the separator
   * that came before it, so /users/{user} does not match /users/17/cart.
   */
  private int textEnd(int index, byte[] key, int at, int to) {
    if (index + 1 < parts.size()) {
      byte[] next = parts.get(index + 1).bytes;
      int stop = at + 1;
      while (stop < to
          && (next.length == 0 ? (key[stop] & 0xff) >= 32 : !has(key, stop, to, next))) {
        stop++;
      }
      return at < to ? stop : -1;
    }
    byte[] before = index == 0 ? new byte[0] : parts.get(index - 1).bytes;
    byte separator = before.length == 0 ? 0 : before[before.length - 1];
    int stop = at;
    while (stop < to
        && key[stop] != 0
        && (key[stop] != separator || "/:|#,;= ".indexOf(separator) < 0)) {
      stop++;
    }
    return stop > at ? stop : -1;
  }

  private static boolean has(byte[] key, int at, int to, byte[] literal) {
    return at + literal.length <= to
        && key[at] == literal[0]
        && Arrays.equals(key, at, at + literal.length, literal, 0, literal.length);
  }

  public boolean isId(int part) {
    return parts.get(part).type != Type.LITERAL;
  }

  /** Appends "name=value " for each id of a key that has matched. */
  public void describe(byte[] key, int[] offsets, int matched, StringBuilder text) {
    for (int i = 0; i < matched; i++) {
      if (isId(i)) {
        String value = value(parts.get(i).type, key, offsets[i], offsets[i + 1]);
        text.append(parts.get(i).name).append('=');
        text.append(value, 0, Math.min(value.length(), LONGEST_VALUE));
        text.append(value.length() > LONGEST_VALUE ? "... " : " ");
      }
    }
  }

  private static String value(Type type, byte[] key, int from, int to) {
    return switch (type) {
      case ELEMENT -> Tuples.text(key, from, to);
      case BYTES -> HexFormat.of().formatHex(key, from, to);
      case UUID -> {
        ByteBuffer bytes = ByteBuffer.wrap(key);
        yield new UUID(bytes.getLong(from), bytes.getLong(from + 8)).toString();
      }
      case BIG_ENDIAN, LITTLE_ENDIAN -> {
        long number = 0;
        for (int i = 0; i < to - from; i++) {
          number = number << 8 | (key[type == Type.BIG_ENDIAN ? from + i : to - 1 - i] & 0xff);
        }
        yield Long.toUnsignedString(number);
      }
      default -> KeyText.escape(key, from, to);
    };
  }

  /** A tuple's template as it is shown, such as {@code ("orders", {customer})}. */
  public static String text(List<Object> elements) {
    List<String> texts = new ArrayList<>();
    for (Object element : elements) {
      boolean literal = element instanceof String string && idName(string) == null;
      texts.add(
          literal
              ? Tuples.quoted(KeyText.escape(element.toString().getBytes(UTF_8)))
              : element.toString());
    }
    return "(" + String.join(", ", texts) + ")";
  }
}
