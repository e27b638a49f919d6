package io.fdblens.ingester.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.ingester.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One part of a pattern.
 *
 * @param lead the separator before it, such as the slash in /users, or {@link #NO_LEAD}. For an id
 *     of the form FIXED it is the width instead
 * @param text a name, or the stem that an id follows, which may be empty
 */
public record Token(Kind kind, Form form, int lead, Bytes text) {
  static final int NO_LEAD = 0x100;

  /** What sort of bytes the part is. These names are stored, so do not change them. */
  enum Kind {
    /**
     * Matches no bytes and prints as nothing. It gives the patterns below it a tree of their own.
     */
    SCOPE,
    /** Matches no bytes, and prints as its text, such as "store header". */
    TITLE,
    /** One name in a directory's path. */
    DIRECTORY,
    /** Text between separators. */
    WORD,
    /** A tuple's string. */
    STRING,
    /** A tuple's byte string. */
    BYTES,
    /** Any other element of a tuple. A name's text is the element as it is encoded. */
    ELEMENT,
    /** Neither text nor a tuple. A name is called a tag. */
    BINARY;

    boolean inTuple() {
      return this == STRING || this == BYTES || this == ELEMENT;
    }
  }

  /** Which values of the part it matches. These names are stored, so do not change them. */
  enum Form {
    /** Exactly its text. */
    NAME,
    /** The stem and then a digit, as in user_17. */
    NUMBERED,
    /** The stem and then anything. In binary it runs to the end of the key. */
    ID,
    /** A binary id of fixed width, with more of the key after it. */
    FIXED,
    /** Any of its sibling names, printed as *. Only shapes use it. */
    ANY,
    /** The rest of a key that has too many parts, printed as three dots. */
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

  /** A token with the same kind and separator, but this form and no text. */
  Token bare(Form other) {
    return new Token(kind, other, lead, Bytes.EMPTY);
  }

  /** A number for its kind and separator. One id can stand for all the tokens of a family. */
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

  /**
   * Whether its text is a word or a stem taken from a key, and so may yet turn out to be part of an
   * id. Numbers in tuples and binary tags have rules of their own.
   */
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

  /**
   * Leaves out the enums' own hashes, which differ from run to run and would make learning do so.
   */
  @Override
  public int hashCode() {
    return 31 * text.hashCode() + code();
  }
}
