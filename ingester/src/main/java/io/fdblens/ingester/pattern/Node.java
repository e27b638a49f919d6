package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of the {@link PatternTree}. The tokens from the root to it are a pattern, or the start of
 * one.
 */
public final class Node {
  /** What has been learned of a node. These names are stored, so do not change them. */
  enum Fact {
    /** A name that has carried traffic, so that stray keys cannot take it away. */
    SETTLED,
    /** A number or text with digits that is a name. */
    NUMBER,
    /** A number that is a name because keys go on differently after it and after its siblings. */
    DECIDES_LAYOUT,
    /**
     * An id that matches words too, so that a new word here is not taken for a name at first sight.
     */
    TAKES_WORDS,
    /**
     * An id that has matched many numbers, so that one which is busy for a while is not taken for a
     * name.
     */
    TAKES_NUMBERS,
    /** An id of a few numbers that sibling tables start with too, such as warehouses. */
    SHARED_NUMBERS,
    /** A name that follows many values of the id before it, as a customer's table does. */
    SHARED,
    /** An id that tables follow, as the customer is in /?/users/?. */
    HOLDS_TABLES,
    /** An id whose values are busy words that all go on in one way. */
    SAME_LAYOUT,
    /** An id that ends where a word follows it within its part, as in order_17_status. */
    SUFFIXED,
    /** An id whose busy values are ranked as prefixes, as customers are. */
    PLACE,
    /** The rest of the key is not read. */
    LAST,
    /** What follows is binary, even where it looks like text or a tuple by chance. */
    BINARY,
    /** Only the next part is read, and it is a name only if it is the type of a record. */
    RECORD_TYPES,
    /** Debug identifiers follow, not keys. */
    TRANSACTION_NAMES
  }

  private static final Node[] NO_SLOTS = new Node[1];

  final Token token;
  final @Nullable Node parent;
  final int depth;
  @Nullable Pattern pattern;

  /** The round of learning in which it was last used, by which a full tree drops the oldest. */
  int usedIn;

  /** How many of the last round's keys ended here. */
  int ended;

  /** Bit n is set if a tag has n bytes. */
  long tagLengths;

  /** Bit n is set if a learned stem has n bytes. */
  long stemLengths;

  boolean hasNumbers;
  @Nullable Node fixedId;

  /** How many names were taken at first sight and have not carried traffic since. */
  int unsettled;

  private final int code;
  private final byte[] text;
  private final List<Node> children = new ArrayList<>(0);

  /** The children again, in an open-addressed table that is searched without making a token. */
  private Node[] slots = NO_SLOTS;

  private int facts;

  Node(Token token, @Nullable Node parent) {
    this.token = token.copy();
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + (isTag() ? 0 : 1);
    this.code = token.code();
    this.text = this.token.text().array();
  }

  boolean is(Fact fact) {
    return (facts & bit(fact)) != 0;
  }

  /** Returns whether this is new. */
  boolean learn(Fact fact) {
    if (is(fact)) {
      return false;
    }
    if (parent != null && fact == Fact.SETTLED && token.chosen()) {
      parent.unsettled--;
    }
    if (parent != null && fact == Fact.NUMBER) {
      parent.hasNumbers = true;
    }
    facts |= bit(fact);
    return true;
  }

  @SuppressWarnings("EnumOrdinal") // The bits are never stored.
  private static int bit(Fact fact) {
    return 1 << fact.ordinal();
  }

  List<Fact> facts() {
    return Arrays.stream(Fact.values()).filter(this::is).toList();
  }

  boolean isTag() {
    return token.kind() == Kind.BINARY && token.form() == Form.NAME;
  }

  /** Whether a binary id comes before, after which only tags and ids are looked for. */
  boolean isPastBinaryId() {
    return (token.form() == Form.FIXED && is(Fact.BINARY))
        || (isTag() && parent != null && parent.isPastBinaryId());
  }

  boolean hasSettledNames() {
    return children.stream().anyMatch(child -> child.token.chosen() && child.is(Fact.SETTLED));
  }

  /** Whether this id among its children takes the words that are no names. */
  boolean takesWords(Token id) {
    Node child = child(id);
    return child != null && child.is(Fact.TAKES_WORDS);
  }

  /** The child with the longest learned stem that the word starts with. */
  @Nullable Node stemOf(Token word) {
    int from = word.text().offset();
    return longest(
        stemLengths, word.family(), word.text().array(), from, from + word.text().length());
  }

  List<Node> children() {
    return Collections.unmodifiableList(children);
  }

  /** The nodes from below the root down to this one. */
  List<Node> path() {
    List<Node> path = new ArrayList<>();
    for (Node node = this; node.parent != null; node = node.parent) {
      path.add(node);
    }
    Collections.reverse(path);
    return path;
  }

  @Nullable Node child(Token wanted) {
    Bytes bytes = wanted.text();
    return child(wanted.code(), bytes.array(), bytes.offset(), bytes.offset() + bytes.length());
  }

  @Nullable Node child(int wanted, byte[] key, int from, int to) {
    int mask = slots.length - 1;
    for (int i = hash(wanted, key, from, to) & mask; slots[i] != null; i = (i + 1) & mask) {
      if (slots[i].code == wanted && slots[i].hasText(key, from, to)) {
        return slots[i];
      }
    }
    return null;
  }

  /** The child whose text is the longest that the bytes start with, of the lengths in the mask. */
  @Nullable Node longest(long lengths, int wanted, byte[] key, int from, int to) {
    for (long left = lengths; left != 0; left &= ~Long.highestOneBit(left)) {
      int length = 63 - Long.numberOfLeadingZeros(left);
      Node child = from + length <= to ? child(wanted, key, from, from + length) : null;
      if (child != null) {
        return child;
      }
    }
    return null;
  }

  Node add(Token part) {
    Node child = new Node(part, this);
    children.add(child);
    if (2 * children.size() > slots.length) {
      index();
    } else {
      index(child);
    }
    return child;
  }

  void remove(List<Node> gone) {
    if (children.removeAll(new HashSet<>(gone))) {
      index();
    }
  }

  private void index() {
    slots = new Node[Integer.highestOneBit(4 * children.size() + 1)];
    tagLengths = 0;
    stemLengths = 0;
    unsettled = 0;
    fixedId = null;
    children.forEach(this::index);
  }

  private void index(Node child) {
    int mask = slots.length - 1;
    int i = hash(child.code, child.text, 0, child.text.length) & mask;
    while (slots[i] != null) {
      i = (i + 1) & mask;
    }
    slots[i] = child;
    unsettled += child.token.chosen() && !child.is(Fact.SETTLED) ? 1 : 0;
    if (child.token.form() == Form.FIXED) {
      fixedId = child;
    } else if (child.isTag()) {
      tagLengths |= 1L << child.text.length;
    } else if (child.token.form() == Form.ID && child.text.length > 0 && !child.token.chosen()) {
      stemLengths |= 1L << child.text.length;
    }
  }

  private boolean hasText(byte[] key, int from, int to) {
    if (text.length != to - from) {
      return false;
    }
    for (int i = 0; i < text.length; i++) {
      if (text[i] != key[from + i]) {
        return false;
      }
    }
    return true;
  }

  private static int hash(int code, byte[] key, int from, int to) {
    int hash = code;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + key[i];
    }
    return (hash * 0x9e3779b9) >>> 12;
  }
}
