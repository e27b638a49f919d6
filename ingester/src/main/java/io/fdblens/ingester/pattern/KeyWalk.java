package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.Token.NO_LEAD;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Follows a key down the tree to the node of its pattern, and adds the nodes that are missing.
 * Every key passes through here, so a known pattern is found without allocating. The getters
 * describe the last key only.
 */
public final class KeyWalk {
  /**
   * How many words a position takes as names at first sight. Further ones are ids until they are
   * seen to carry traffic.
   */
  static final int MAX_UNSETTLED = 24;

  static final int MAX_PARTS = 16;

  private static final int TAG = Token.code(Kind.BINARY, Form.NAME, NO_LEAD);

  /** The id that takes all that is left of a binary key. */
  static final Token REST = new Token(Kind.BINARY, Form.ID, NO_LEAD, Bytes.EMPTY);

  final KeyReader reader = new KeyReader();

  /** Where the part of the last {@link #step} ends. */
  int next;

  private final PatternTree tree;
  private int firstId;
  private int idFrom;
  private int placeFrom;
  private int placeTo;
  private boolean adds = true;

  public KeyWalk(PatternTree tree) {
    this.tree = tree;
  }

  /** More directories are taken as names, since someone had to create each one. */
  static int maxUnsettled(Kind kind) {
    return kind == Kind.DIRECTORY ? PartValue.MAX_NAMES : MAX_UNSETTLED;
  }

  /**
   * Follows a directory's path, given as {@link KeySample#path} makes it. Null if the tree is full.
   */
  public @Nullable Node path(Node start, Bytes path) {
    int end = path.offset() + path.length();
    reader.start(path.array(), end, end, false);
    return follow(start, path.offset(), path.offset());
  }

  /**
   * Follows the key's bytes in a span. Null if the tree is full.
   *
   * @param bound whether the key bounds a range
   */
  public @Nullable Node key(Node start, Bytes key, int from, int to, boolean bound) {
    reader.start(key.array(), 0, key.offset() + to, bound);
    return follow(start, key.offset() + from, key.offset());
  }

  /**
   * Where the last key's first id begins, or -1 if it has none. An id that is a place, such as a
   * customer, does not count.
   */
  public int firstId() {
    return firstId;
  }

  /** Where the part that tells the last key's place begins. */
  public int placeFrom() {
    return placeFrom;
  }

  /** Where that part ends, or 0 if there is none. */
  public int placeTo() {
    return placeTo;
  }

  /** Where the sample ends in the tree as it is, or null if it would add a node. */
  @Nullable Node find(KeySample sample) {
    adds = false;
    sample.start(reader);
    Node node = follow(sample.root, 0, 0);
    adds = true;
    return node;
  }

  private @Nullable Node follow(Node start, int first, int origin) {
    firstId = -1;
    placeTo = 0;
    Node node = start;
    int at = first;
    while (!reader.endsAt(at)) {
      if (node.is(Fact.LAST)) {
        firstId = firstId < 0 ? at - origin : firstId;
        break;
      }
      node = step(node, at);
      if (node == null) {
        return null;
      }
      if (node.token.isId() && firstId < 0) {
        if (placeTo == 0 && node.is(Fact.PLACE)) {
          placeFrom = at - origin;
          placeTo = next - origin;
        } else {
          firstId = idFrom + node.token.text().length() - origin;
        }
      }
      at = next;
    }
    return node;
  }

  /** The child for the part that starts here. Names come first, then tags, then ids. */
  @Nullable Node step(Node node, int at) {
    boolean inPath = at < reader.pathEnd;
    if (node.depth >= MAX_PARTS && !node.is(Fact.RECORD_TYPES)) {
      return rest(node, at, new Token(node.token.kind(), Form.MORE, NO_LEAD, Bytes.EMPTY));
    }
    Node child = named(node, at);
    if (child == null && !inPath) {
      child = tag(node, at);
      if (child == null && node.is(Fact.BINARY)) {
        return binaryId(node, at);
      }
    }
    child = child == null ? unnamed(node) : child;
    if (child != null && child.is(Fact.SUFFIXED) && !child.is(Fact.LAST)) {
      next = reader.suffixStart(idFrom + child.token.text().length(), next);
    }
    return child;
  }

  /** Reads the part, and returns the child that has its name or its stem. */
  @Nullable Node named(Node node, int at) {
    KeyReader part = reader;
    part.read(at, node.token.kind().inTuple());
    next = part.next;
    idFrom = part.from;
    Node child = null;
    if (part.look == Look.WORD || (part.look == Look.NUMBER && node.hasNumbers)) {
      child = part.kind == Kind.BINARY ? null : child(node, Form.NAME, part.to);
    }
    if (child == null && part.stemEnd > part.from && part.kind != Kind.BINARY) {
      child = child(node, Form.NUMBERED, part.stemEnd);
    }
    if (child == null && node.stemLengths != 0) {
      // Random text after a stem may run into bytes that are no text.
      Kind kind = part.kind == Kind.BINARY ? Kind.WORD : part.kind;
      int code = Token.code(kind, Form.ID, part.lead);
      child = node.longest(node.stemLengths, code, part.key, part.from, part.to);
    }
    return child;
  }

  @Nullable Node tag(Node node, int at) {
    Node tag = node.longest(node.tagLengths, TAG, reader.key, at, reader.end);
    next = tag == null ? next : at + tag.token.text().length();
    return tag;
  }

  private @Nullable Node binaryId(Node node, int at) {
    Node fixed = node.fixedId;
    if (fixed == null || at + fixed.token.lead() > reader.end) {
      return rest(node, at, REST);
    }
    idFrom = at;
    next = at + fixed.token.lead();
    return fixed;
  }

  private @Nullable Node rest(Node node, int at, Token token) {
    idFrom = at;
    next = reader.end;
    Node child = node.child(token);
    return child == null ? add(node, token) : child;
  }

  /**
   * The child for a part that matches no name. A word becomes a new name, unless its position is
   * known to hold ids.
   */
  private @Nullable Node unnamed(Node node) {
    KeyReader part = reader;
    Node id = child(node, Form.ID, part.from);
    if (part.look == Look.WORD || part.stemEnd > part.from) {
      Node stem = part.kind == Kind.BINARY ? child(node, Form.ID, part.stemEnd) : null;
      if (stem != null) {
        return stem;
      }
      boolean taken =
          id != null && (id.is(Fact.LAST) || (id.is(Fact.TAKES_WORDS) && part.to > part.from));
      if (!taken && node.unsettled < maxUnsettled(part.kind) && !node.is(Fact.RECORD_TYPES)) {
        return add(node, part.token());
      }
    }
    return id == null ? add(node, part.name().bare(Form.ID)) : id;
  }

  private @Nullable Node child(Node node, Form form, int to) {
    return node.child(Token.code(reader.kind, form, reader.lead), reader.key, reader.from, to);
  }

  private @Nullable Node add(Node node, Token token) {
    return adds && tree.hasRoom() ? tree.child(node, token) : null;
  }
}
