package io.fdblens.ingester.label;

import io.fdblens.ingester.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One part of a key.
 *
 * @param lead the separator before a word, or 0
 * @param wild whether an id follows the text, which is then its stem and may be empty
 */
record Token(Kind kind, char lead, Bytes text, boolean wild) {
  /** Stored definitions use the letters. */
  enum Kind {
    DIRECTORY('d'),
    WORD('w'),
    /** Bytes that are neither text nor a tuple, to the end of the key. */
    BINARY('x'),
    STRING('s'),
    BYTE_STRING('b'),
    /** Any other element of a tuple. Null and the booleans are named, and the rest are ids. */
    ELEMENT('e'),
    /** Whatever follows too many parts. */
    MORE('m');

    private final char letter;

    Kind(char letter) {
      this.letter = letter;
    }

    boolean inTuple() {
      return this == STRING || this == BYTE_STRING || this == ELEMENT;
    }
  }

  /** Whether the two are alternatives in one place of a key, so that one id can stand for both. */
  boolean sameFamily(Token other) {
    return kind == other.kind && lead == other.lead;
  }

  /** Whether the application chose its text, so that it could take any number of values. */
  boolean named() {
    return !text.isEmpty() && kind != Kind.ELEMENT;
  }

  /** An id of this family after the first bytes of this text. */
  Token stem(int length) {
    return new Token(kind, lead, text.slice(0, length).copy(), true);
  }

  Token copy() {
    return new Token(kind, lead, text.copy(), wild);
  }

  String definition() {
    return "%c%02x%c%s".formatted(kind.letter, (int) lead, wild ? '?' : '=', text.hex());
  }

  static Token parse(String definition) {
    for (Kind kind : Kind.values()) {
      if (kind.letter == definition.charAt(0)) {
        return new Token(
            kind,
            (char) Integer.parseInt(definition, 1, 3, 16),
            Bytes.ofHex(definition.substring(4)),
            definition.charAt(3) == '?');
      }
    }
    throw new IllegalArgumentException("unknown part of a pattern: " + definition);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Token token
        && sameFamily(token)
        && wild == token.wild
        && text.equals(token.text);
  }

  /** An enum's own hash differs from run to run. */
  @Override
  public int hashCode() {
    return 31 * text.hashCode() + (kind.letter << 9 | lead << 1 | (wild ? 1 : 0));
  }
}
