package io.fdblens.ingester.pattern;

import com.google.common.base.Splitter;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All patterns, as a trie of tokens. When it is nearly full, the least recently used nodes are
 * dropped.
 */
public final class PatternTree {
  public static final int MAX_NODES = 20_000;

  private static final List<Token> OTHER = List.of(Token.title("(other)"));

  private static final Token PRIMARY_KEY =
      new Token(Kind.ELEMENT, Form.ID, Token.NO_LEAD, Bytes.EMPTY);

  private final Node root = new Node(Token.scope(""), null);
  private final IntSupplier ids;
  private int size;
  private int limit = MAX_NODES;
  private int round;
  private int version;

  /** The supplier gives each new pattern its id. */
  public PatternTree(IntSupplier ids) {
    this.ids = ids;
  }

  /** Grows whenever a pattern may have been redefined, merged or forgotten. */
  public int version() {
    return version;
  }

  /** Grows whenever a key may have come to end at another node. */
  public int layout() {
    return round;
  }

  /** The pattern of the keys for which there is no room. */
  public Pattern other() {
    return pattern(node(OTHER));
  }

  /** The node of tokens that are known to be names, which learning leaves alone. */
  public Node node(List<Token> path) {
    Node node = root;
    for (Token token : path) {
      node = child(node, token);
      node.learn(Fact.SETTLED);
    }
    return node;
  }

  /** A node for a record store's records, whose keys may start with their type. */
  public Node recordTypes(List<Token> path) {
    Node node = node(path);
    node.learn(Fact.RECORD_TYPES);
    return node;
  }

  /** The node at which debug identifiers start. */
  public Node transactionNames() {
    Node node = node(List.of(Token.scope("transaction names")));
    node.learn(Fact.TRANSACTION_NAMES);
    return node;
  }

  public boolean hasRoom() {
    return size < limit;
  }

  /** The pattern of the keys that end at the node. */
  public Pattern pattern(Node node) {
    node.usedIn = round;
    if (node.pattern == null) {
      node.pattern = new Pattern(ids.getAsInt(), node);
    }
    return node.pattern;
  }

  /**
   * The node of one record or of a scan, given where a walk from {@link #recordTypes} has ended: at
   * a type, at an id if the keys have none, or where it began.
   */
  public Node records(Node end, boolean single) {
    Node all = end.token.isId() && end.parent != null ? end.parent : end;
    return single ? child(all, PRIMARY_KEY) : all;
  }

  /** The pattern with its last name, and all after that, replaced by "any name". */
  public Pattern anyName(Pattern pattern) {
    Node node = pattern.node();
    while (node.parent != null && node.token.isId() && node.token.form() != Form.ANY) {
      node = node.parent;
    }
    return node.parent == null || node.token.kind() == Kind.SCOPE
        ? pattern
        : pattern(child(node.parent, node.token.bare(Form.ANY)));
  }

  /** Adds a stored pattern. Null if the definition is not one that this release writes. */
  public @Nullable Pattern restore(int id, String definition) {
    Node node = root;
    try {
      for (String step : Splitter.on(' ').omitEmptyStrings().split(definition)) {
        List<String> fields = Splitter.on(',').splitToList(step);
        if (fields.size() < 4) {
          return null;
        }
        node = child(node, Token.parse(fields.get(0), fields.get(1), fields.get(2), fields.get(3)));
        for (String fact : fields.subList(4, fields.size())) {
          node.learn(Fact.valueOf(fact));
        }
      }
    } catch (IllegalArgumentException unknown) {
      return null;
    }
    Pattern pattern = new Pattern(id, node);
    pattern.moveTo(node);
    return pattern;
  }

  Node child(Node node, Token token) {
    Node child = node.child(token);
    if (child == null) {
      child = node.add(token);
      child.usedIn = round;
      size++;
      if (node.is(Fact.RECORD_TYPES) || token.form() == Form.MORE) {
        child.learn(Fact.LAST);
      }
    }
    return child;
  }

  void learn(Node node, Fact fact) {
    version += node.learn(fact) ? 1 : 0;
  }

  /** Replaces children of one node by another of its children, and merges all that is below. */
  void merge(List<Node> children, Node into) {
    if (!children.isEmpty() && into.parent != null) {
      into.parent.remove(children);
      children.forEach(child -> absorb(into, child));
      version++;
    }
  }

  /** Makes the node take the rest of the key, and with it the patterns below. */
  void makeLast(Node node) {
    learn(node, Fact.LAST);
    List<Node> below = List.copyOf(node.children());
    node.remove(below);
    below.forEach(child -> absorb(node, child));
    // Random text after a stem can start with a separator, as in mako:a. The stem alone was then
    // taken for a name, so merge that too.
    Token stem = new Token(node.token.kind(), Form.NAME, node.token.lead(), node.token.text());
    Node name = node.parent == null ? null : node.parent.child(stem);
    merge(name == null ? List.of() : List.of(name), node);
  }

  private void absorb(Node into, Node other) {
    size--;
    into.usedIn = Math.max(into.usedIn, other.usedIn);
    if (other.pattern != null) {
      other.pattern.moveTo(into);
    }
    boolean ends =
        into.is(Fact.LAST) || (into.token.kind() == Kind.BINARY && into.token.form() == Form.ID);
    if (!ends && into.token.equals(other.token)) {
      other.facts().forEach(into::learn);
    }
    for (Node child : other.children()) {
      absorb(ends ? into : counterpart(into, child), child);
    }
  }

  private Node counterpart(Node parent, Node other) {
    Token id = other.token.bare(Form.ID);
    boolean stray =
        other.token.chosen() && !other.is(Fact.SETTLED) && parent.child(other.token) == null;
    if (other.token.form() == Form.FIXED && parent.fixedId != null) {
      return parent.fixedId;
    }
    return child(parent, stray && parent.takesWords(id) ? id : other.token);
  }

  /** Lets learning add nodes past the limit, so that busy traffic is named in a full tree. */
  void startRound() {
    round++;
    limit = 2 * MAX_NODES;
  }

  void visit(Node node) {
    node.usedIn = round;
  }

  void endRound() {
    limit = MAX_NODES;
    if (size < MAX_NODES * 9 / 10) {
      return;
    }
    List<Ranked> nodes = new ArrayList<>();
    rank(root, nodes);
    // The sort is stable, and so leaves each node after those below it.
    nodes.sort(Comparator.comparingLong(Ranked::worth));
    Set<Node> gone = new HashSet<>();
    Set<Node> parents = new HashSet<>();
    for (Ranked ranked : nodes.subList(0, Math.max(0, nodes.size() - MAX_NODES * 3 / 4))) {
      gone.add(ranked.node);
      parents.add(ranked.node.parent);
      if (ranked.node.pattern != null) {
        ranked.node.pattern.forget();
      }
    }
    parents.forEach(
        parent -> parent.remove(parent.children().stream().filter(gone::contains).toList()));
    size = nodes.size() - 1 - gone.size();
    version++;
  }

  private record Ranked(Node node, long worth) {}

  /**
   * Lists the nodes with their worth, and returns that of this one. A node is worth as much as the
   * best one below it. Recent ones are worth more, and among those the settled.
   */
  private static long rank(Node node, List<Ranked> nodes) {
    long worth = 2L * node.usedIn + (node.token.chosen() && !node.is(Fact.SETTLED) ? 0 : 1);
    for (Node child : node.children()) {
      worth = Math.max(worth, rank(child, nodes));
    }
    nodes.add(new Ranked(node, worth));
    return worth;
  }
}
