package io.fdblens.ingester.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.ingester.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One part of a pattern.
 *
 * @param lead the separator before it, or {@link #NO_LEAD}; for a fixed-width id, its width
 * @param text a name, or the stem that an id follows, which may be empty
 */
public record Token(Kind kind, Form form, int lead, Bytes text) {
  static final int NO_LEAD = 0x100;

  /** Stored definitions use the names. */
  enum Kind {
    /** Prints as nothing, and keeps what follows apart from all other patterns. */
    SCOPE,
    /** Prints as it is, and stands for no bytes of the key. */
    TITLE,
    DIRECTORY,
    WORD,
    STRING,
    BYTES,
    /** Any other element of a tuple. A name's text is the element as it is encoded. */
    ELEMENT,
    /** Neither text nor a tuple. A name is called a tag. */
    BINARY;

    boolean inTuple() {
      return this == STRING || this == BYTES || this == ELEMENT;
    }
  }

  /** Stored definitions use the names. */
  enum Form {
    NAME,
    /** The stem and then a digit, as in user_17. */
    NUMBERED,
    /** The stem and then anything. In binary it runs to the end of the key. */
    ID,
    /** A binary id that something follows. */
    FIXED,
    /** Any of the names beside it. Only shapes use it. */
    ANY,
    /** Whatever follows too many parts. */
    MORE
  }

  public static Token scope(String name) {
    return new Token(Kind.SCOPE, Form.NAME, NO_LEAD, Bytes.of(name.getBytes(UTF_8)));
  }

  public static Token title(String text) {
    return new Token(Kind.TITLE, Form.NAME, NO_LEAD, Bytes.of(text.getBytes(UTF_8)));
  }

  public static Token directory(String name) {
    return new Token(Kind.DIRECTORY, Form.NAME, NO_LEAD, Bytes.of(name.getBytes(UTF_8)));
  }

  static Token tag(Bytes text) {
    return new Token(Kind.BINARY, Form.NAME, NO_LEAD, text);
  }

  /** The token of this form with no text, in the same family. */
  Token bare(Form other) {
    return new Token(kind, other, lead, Bytes.EMPTY);
  }

  /** Tokens of one family are alternatives at one position, so that one id can stand for them. */
  int family() {
    return code(kind, Form.ID, lead);
  }

  /** All but the text, as one number. */
  int code() {
    return code(kind, form, lead);
  }

  @SuppressWarnings("EnumOrdinal") // The number is never stored.
  static int code(Kind kind, Form form, int lead) {
    return kind.ordinal() << 13 | form.ordinal() << 9 | lead;
  }

  boolean isId() {
    return form != Form.NAME;
  }

  /** Whether the application chose its text, so that it could take any number of values. */
  boolean chosen() {
    return !text.isEmpty()
        && (form == Form.NUMBERED
            || (kind == Kind.BINARY ? form == Form.ID : form == Form.NAME && kind != Kind.ELEMENT));
  }

  Token copy() {
    return new Token(kind, form, lead, text.copy());
  }

  String definition() {
    return kind + "," + form + "," + lead + "," + text.hex();
  }

  /**
   * The inverse of {@link #definition}.
   *
   * @throws IllegalArgumentException if the fields are no token's
   */
  static Token parse(String kind, String form, String lead, String text) {
    return new Token(
        Kind.valueOf(kind), Form.valueOf(form), Integer.parseInt(lead), Bytes.ofHex(text));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Token token && code() == token.code() && text.equals(token.text);
  }

  /** An enum's own hash differs from run to run. */
  @Override
  public int hashCode() {
    return 31 * text.hashCode() + code();
  }
}
