package io.fdblens.ingester.pattern;

import static java.util.stream.Collectors.joining;

import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of key, such as /users/?. It keeps its id when it is merged into a more general pattern,
 * so that stored rows can be shown under the new name.
 */
public final class Pattern {
  private final int id;
  private Node node;
  private @Nullable Pattern mergedInto;
  private boolean forgotten;

  Pattern(int id, Node node) {
    this.id = id;
    this.node = node;
  }

  public int id() {
    return id;
  }

  /** The pattern that its keys get today. */
  public Pattern current() {
    Pattern current = this;
    while (current.mergedInto != null) {
      current = current.mergedInto;
    }
    return current;
  }

  /** Whether it was dropped from a full tree for being idle. */
  public boolean isForgotten() {
    return current().forgotten;
  }

  public String name() {
    return PatternText.of(tokens());
  }

  /** How its keys start: the first name, and the separator after it. */
  public String start() {
    return PatternText.start(tokens());
  }

  /** The same start as an entry of {@code prefixes}, or empty if the keys start with an id. */
  public String startAsPrefix() {
    return PatternText.startAsPrefix(tokens());
  }

  /** Whether it ends with a name that comes after an id, as /users/?/email does. */
  public boolean isField() {
    Node last = node();
    return last.token.form() == Form.NAME
        && last.token.kind() != Kind.BINARY
        && last.parent != null
        && last.parent.token.isId()
        && last.parent.token.kind() != Kind.DIRECTORY
        && !last.parent.is(Node.Fact.PLACE);
  }

  /** The stored form, which {@link PatternTree#restore} reads. */
  public String definition() {
    return node().path().stream()
        .map(
            step ->
                step.token.definition()
                    + step.facts().stream().map(fact -> "," + fact).collect(joining()))
        .collect(joining(" "));
  }

  Node node() {
    return current().node;
  }

  void moveTo(Node other) {
    if (other.pattern == null) {
      other.pattern = this;
      node = other;
    } else {
      mergedInto = other.pattern;
    }
  }

  void forget() {
    forgotten = true;
  }

  private List<Token> tokens() {
    return node().path().stream().map(step -> step.token).toList();
  }
}
