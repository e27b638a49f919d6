package io.fdblens.ingester.label;

import io.fdblens.ingester.label.Token.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A family of keys. It keeps its id for ever, but may be renamed or merged into another. */
final class Pattern {
  final int id;
  private String name;
  private @Nullable Pattern mergedInto;

  Pattern(int id, String name) {
    this.id = id;
    this.name = name;
  }

  /** The pattern that its keys get today. */
  Pattern current() {
    if (mergedInto == null) {
      return this;
    }
    mergedInto = mergedInto.current();
    return mergedInto;
  }

  String name() {
    return current().name;
  }

  void rename(List<Token> parts) {
    name = describe(parts);
  }

  /** Returns the survivor, which is the older. */
  Pattern merge(Pattern other) {
    if (other.id < id) {
      return other.merge(this);
    }
    other.mergedInto = this;
    return this;
  }

  private static String describe(List<Token> parts) {
    StringBuilder text = new StringBuilder();
    Kind previous = null;
    for (Token part : parts) {
      boolean inTuple = previous != null && previous.inTuple();
      if (inTuple) {
        text.append(", ");
      } else if (previous == Kind.DIRECTORY) {
        text.append(part.kind() == Kind.DIRECTORY ? "/" : " ");
      }
      text.append(part.kind().inTuple() && !inTuple ? "(" : "");
      text.append(part.lead() == 0 ? "" : part.lead()).append(describe(part));
      previous = part.kind() == Kind.MORE ? previous : part.kind();
    }
    text.append(previous != null && previous.inTuple() ? ")" : "");
    return text.isEmpty() ? "(empty key)" : text.toString();
  }

  private static String describe(Token part) {
    String text = part.text() + (part.wild() ? "?" : "");
    if (part.kind() == Kind.MORE) {
      return "...";
    }
    if (part.wild() && part.text().isEmpty()) {
      return text;
    }
    return switch (part.kind()) {
      case STRING -> '"' + text.replace("\"", "\\\"") + '"';
      case BYTE_STRING -> "b\"" + text.replace("\"", "\\\"") + '"';
      default -> text;
    };
  }
}
