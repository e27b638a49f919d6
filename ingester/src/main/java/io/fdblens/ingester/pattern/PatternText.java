package io.fdblens.ingester.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Prints patterns in the notation that the views use for keys. */
public final class PatternText {
  private PatternText() {}

  /** The parts of a configured prefix, each taken as a name. */
  public static List<Token> names(Bytes key) {
    List<Token> names = new ArrayList<>();
    KeyReader reader = new KeyReader();
    int end = key.offset() + key.length();
    reader.start(key.array(), 0, end, false);
    for (int at = key.offset(); at < end; at = reader.next) {
      reader.read(at, at > key.offset() && reader.kind.inTuple());
      names.add(reader.name());
    }
    return names;
  }

  static String of(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    Kind previous = Kind.SCOPE;
    for (Token token : tokens) {
      Kind kind = token.kind();
      if (kind == Kind.SCOPE) {
        continue;
      }
      if (previous == Kind.TITLE && kind.inTuple() && !token.isId()) {
        // Only a record's type follows a title.
        text.append(" of type " + part(token));
        continue;
      }
      if (previous.inTuple()) {
        text.append(kind.inTuple() ? ", " : ")");
      } else if (previous == Kind.DIRECTORY) {
        text.append(kind == Kind.DIRECTORY ? "/" : " ");
      }
      boolean afterTitle =
          previous == Kind.TITLE || (kind == Kind.TITLE && previous != Kind.DIRECTORY);
      text.append(afterTitle && !text.isEmpty() ? " " : "");
      text.append(kind.inTuple() && !previous.inTuple() ? "(" : "");
      text.append(lead(token)).append(part(token));
      previous = kind;
    }
    text.append(previous.inTuple() ? ")" : "");
    return text.isEmpty() ? "(empty key)" : text.toString();
  }

  static String start(List<Token> tokens) {
    return of(first(tokens));
  }

  static String startAsPrefix(List<Token> tokens) {
    List<Token> first = first(tokens);
    if (first.isEmpty() || first.get(0).text().isEmpty()) {
      return "";
    }
    Token token = first.get(0);
    if (token.kind().inTuple()) {
      String element = part(token);
      boolean plain =
          token.kind() == Kind.STRING
              ? !element.contains("\\")
              : token.kind() == Kind.ELEMENT && Tuples.isInteger(token.text().at(0));
      return plain && !token.isId() ? "{tuple: [" + element + "]}" : "";
    }
    StringBuilder text = new StringBuilder();
    first.forEach(part -> text.append(lead(part)).append(part.text()));
    return "'" + text.toString().replace("'", "''") + "'";
  }

  /** The first token or run of tags, and the separator after it. */
  private static List<Token> first(List<Token> tokens) {
    List<Token> parts = tokens.stream().filter(token -> token.kind() != Kind.SCOPE).toList();
    int size = Math.min(1, parts.size());
    while (size < parts.size() && isTag(parts.get(size - 1)) && isTag(parts.get(size))) {
      size++;
    }
    List<Token> first = new ArrayList<>(parts.subList(0, size));
    if (size < parts.size() && !parts.get(size - 1).isId() && !lead(parts.get(size)).isEmpty()) {
      first.add(
          parts.get(size).kind().inTuple() ? Token.scope("") : parts.get(size).bare(Form.NAME));
    }
    return first;
  }

  private static boolean isTag(Token token) {
    return token.kind() == Kind.BINARY && !token.isId();
  }

  private static String lead(Token token) {
    return token.lead() == Token.NO_LEAD || token.form() == Form.FIXED
        ? ""
        : KeyText.escape(new byte[] {(byte) token.lead()});
  }

  private static String part(Token token) {
    if (token.isId() && token.text().isEmpty()) {
      return token.form() == Form.ANY ? "*" : token.form() == Form.MORE ? "..." : "?";
    }
    byte[] bytes = token.text().toArray();
    String text = token.text() + (token.isId() ? "?" : "");
    return switch (token.kind()) {
      case TITLE -> new String(bytes, UTF_8);
      case STRING -> Tuples.quoted(text);
      case BYTES -> "b" + Tuples.quoted(text);
      case ELEMENT -> Tuples.text(bytes, 0, bytes.length);
      default -> text;
    };
  }
}
