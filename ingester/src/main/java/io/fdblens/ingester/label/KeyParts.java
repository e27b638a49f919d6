package io.fdblens.ingester.label;

import io.fdblens.ingester.label.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.Arrays;
import java.util.List;

/**
 * Splits a key into parts, and marks those that are ids on their face: numbers, UUIDs,
 * versionstamps, binary and long text. A key is words, then perhaps a tuple or binary. One instance
 * is reused for every key.
 */
final class KeyParts {
  static final int MAX_PARTS = 16;

  private static final int MAX_TEXT = 64;
  private static final int SHORTEST_HEX_ID = 8;
  private static final int SHORTEST_BINARY_STEM = 3;
  private static final Token ID = new Token(Kind.ELEMENT, '\0', Bytes.EMPTY, true);
  private static final Token MORE = new Token(Kind.MORE, '\0', Bytes.EMPTY, true);
  private static final Token NULL = constant("null");
  private static final Token FALSE = constant("false");
  private static final Token TRUE = constant("true");

  private static final int PRINTABLE = 1;
  private static final int SEPARATOR = 2;
  private static final int DIGIT = 4;
  private static final int HEX = 8;
  private static final byte[] CLASSES = new byte[256];

  static {
    Arrays.fill(CLASSES, 32, 127, (byte) PRINTABLE);
    "/:|#,;= ".chars().forEach(c -> CLASSES[c] |= SEPARATOR);
    "0123456789".chars().forEach(c -> CLASSES[c] |= DIGIT | HEX);
    "abcdefABCDEF-".chars().forEach(c -> CLASSES[c] |= HEX);
  }

  private final Token[] tokens = new Token[MAX_PARTS + 1];
  private final int[] starts = new int[MAX_PARTS + 1];
  private int size;

  int size() {
    return size;
  }

  Token get(int index) {
    return tokens[index];
  }

  /** Where the part's text starts in the key. */
  int start(int index) {
    return starts[index];
  }

  void set(List<Token> parts) {
    size = 0;
    parts.forEach(part -> add(part, 0));
  }

  /**
   * Splits the key after its directory's prefix.
   *
   * @param bound whether the key begins a range, so that a last zero byte only means "after"
   */
  void split(List<Token> directory, Bytes key, int from, boolean bound) {
    size = 0;
    for (int i = 0; i < directory.size(); i++) {
      add(directory.get(i), from);
    }
    if (from == key.length() || (!printable(key.at(from)) && tuple(key, from, bound))) {
      return;
    }
    int end = bound && key.at(key.length() - 1) == 0 ? key.length() - 1 : key.length();
    int textEnd = from;
    while (textEnd < end && printable(key.at(textEnd))) {
      textEnd++;
    }
    // The codes of UUIDs, floats and versionstamps are printable too.
    if (textEnd > from && textEnd < end && tuple(key, from, bound)) {
      return;
    }
    int at = from;
    while (at < end && size <= MAX_PARTS) {
      char lead = at < textEnd && is(key.at(at), SEPARATOR) ? (char) key.at(at++) : '\0';
      int start = at;
      while (at < textEnd && !is(key.at(at), SEPARATOR)) {
        at++;
      }
      Token word = text(Kind.WORD, lead, key.slice(start, at));
      if (at == textEnd && at < end) {
        afterText(key, word, start, at, bound);
        return;
      }
      add(word, start);
    }
  }

  private void afterText(Bytes key, Token word, int start, int at, boolean bound) {
    int before = size;
    if (at > start || word.lead() != 0) {
      add(word, start);
    }
    // Zeros would parse as nulls, but they start a number or a versionstamp.
    if (key.at(at) == 0 || !tuple(key, at, bound)) {
      size = before;
      Bytes stem = word.text().length() < SHORTEST_BINARY_STEM ? Bytes.EMPTY : word.text();
      add(new Token(Kind.BINARY, word.lead(), stem, true), start);
    }
  }

  /** Adds the elements if the rest of the key is a tuple, and otherwise nothing. */
  private boolean tuple(Bytes key, int from, boolean bound) {
    int before = size;
    int at = from;
    while (at < key.length()) {
      int code = key.at(at);
      if (bound && at == key.length() - 1 && (code == 0 || code == 0xff)) {
        return true;
      }
      int end = elementEnd(key, at);
      if (end < 0 || (code == 0 && at == 0)) {
        size = before;
        return false;
      }
      add(
          switch (code) {
            case 0x00 -> NULL;
            case 0x01 -> text(Kind.BYTE_STRING, '\0', key.slice(at + 1, end - 1));
            case 0x02 -> text(Kind.STRING, '\0', key.slice(at + 1, end - 1));
            case 0x26 -> FALSE;
            case 0x27 -> TRUE;
            default -> ID;
          },
          at);
      at = end;
    }
    return true;
  }

  /** Where the element ends, with all that is nested in it, or -1 if it is not one. */
  private static int elementEnd(Bytes key, int start) {
    int at = start;
    int depth = 0;
    do {
      int code = key.at(at++);
      if (code == 0x05) {
        depth++;
      } else if (code == 0x00 && depth > 0) {
        if (escapedZero(key, at - 1)) {
          at++;
        } else {
          depth--;
        }
      } else if (code == 0x01 || code == 0x02) {
        while (at < key.length() && (key.at(at) != 0 || escapedZero(key, at))) {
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
    } while (depth > 0 && at < key.length());
    return depth == 0 && at <= key.length() ? at : -1;
  }

  private static boolean escapedZero(Bytes key, int at) {
    return at + 1 < key.length() && key.at(at + 1) == 0xff;
  }

  private static int fixedLength(int code) {
    return switch (code) {
      case 0x00, 0x26, 0x27 -> 0;
      case 0x20 -> 4;
      case 0x21 -> 8;
      case 0x30 -> 16;
      case 0x33 -> 12;
      default -> code >= 0x0c && code <= 0x1c ? Math.abs(code - 0x14) : -1;
    };
  }

  /** Text is an id from its first digit on, and wholly if it is hex, long or not printable. */
  static Token text(Kind kind, char lead, Bytes text) {
    int all = PRINTABLE | HEX;
    int firstDigit = -1;
    for (int i = text.length() - 1; i >= 0; i--) {
      int classes = CLASSES[text.at(i)];
      all &= classes;
      firstDigit = (classes & DIGIT) != 0 ? i : firstDigit;
    }
    if ((all & PRINTABLE) == 0
        || (firstDigit < 0 ? text.length() : firstDigit) > MAX_TEXT
        || (firstDigit >= 0 && (all & HEX) != 0 && text.length() >= SHORTEST_HEX_ID)) {
      return new Token(kind, lead, Bytes.EMPTY, true);
    }
    return new Token(
        kind, lead, firstDigit < 0 ? text : text.slice(0, firstDigit), firstDigit >= 0);
  }

  static boolean hex(Bytes text) {
    for (int i = 0; i < text.length(); i++) {
      if (!is(text.at(i), HEX)) {
        return false;
      }
    }
    return true;
  }

  private void add(Token token, int start) {
    if (size <= MAX_PARTS) {
      starts[size] = start;
      tokens[size] = size == MAX_PARTS ? MORE : token;
      size++;
    }
  }

  private static boolean printable(int b) {
    return is(b, PRINTABLE);
  }

  private static boolean is(int b, int wanted) {
    return (CLASSES[b] & wanted) != 0;
  }

  private static Token constant(String name) {
    return new Token(Kind.ELEMENT, '\0', Bytes.parse(name), false);
  }
}
