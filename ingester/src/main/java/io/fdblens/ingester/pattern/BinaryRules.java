package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the layout of binary keys, which are mostly tags between ids of fixed width. It goes by the
 * distinct keys, so that a hot id does not pass for a tag.
 */
final class BinaryRules {
  /** How many values a tag may have if nothing else speaks for it. */
  private static final int FEW = 8;

  /** A byte with more values than this is part of an id. */
  private static final int MAX_TAGS = 224;

  /** How many distinct keys it takes to tell where an id ends. */
  private static final int MIN_KEYS = 12;

  private static final int[] ID_WIDTHS = {4, 8, 10, 12, 16, 20, 24, 32};

  private final PatternTree tree;
  private final KeyWalk walk;

  BinaryRules(PatternTree tree, KeyWalk walk) {
    this.tree = tree;
    this.walk = walk;
  }

  /** Leaves out binary keys, and those that look like text or a tuple only by chance. */
  List<Sample> withoutBinary(Node node, List<Sample> samples) {
    if (pastId(node)) {
      return List.of();
    }
    List<Sample> binary = samples.stream().filter(BinaryRules::isBinary).toList();
    if (binary.isEmpty() && node.tagLengths == 0) {
      return samples;
    }
    int[] binaryKeys = new int[256];
    binary.forEach(sample -> binaryKeys[sample.byteAt(0)] += sample.distinct ? 1 : 0);
    boolean mostlyBinary = 2 * binary.size() > samples.size();
    Set<Sample> byChance = new HashSet<>();
    for (Value value :
        Value.of(
            samples.stream().filter(s -> !isBinary(s) && !s.inPath()).toList(), s -> s.token)) {
      Sample sample = value.samples.get(0);
      // A name starts few binary keys, and an id by chance has company from its first byte on.
      Bytes start = sample.ahead(value.token.isId() ? 1 : sample.next - sample.at);
      boolean outvoted =
          binaryKeys[sample.byteAt(0)] > value.keys
              && (value.attempts < Value.RECURS
                  || count(binary, s -> s.distinct && s.ahead(s.left()).startsWith(start))
                      > value.keys);
      boolean rare = value.attempts < Value.RECURS || value.token.isId();
      if (outvoted
          || (rare && (mostlyBinary || hasTag(node, sample)) && node.child(value.token) == null)) {
        byChance.addAll(value.samples);
      }
    }
    return samples.stream().filter(sample -> !byChance.contains(sample)).toList();
  }

  private boolean hasTag(Node node, Sample sample) {
    sample.start(walk.reader);
    return walk.tag(node, sample.at) != null;
  }

  void apply(Node node, List<Sample> samples, boolean first) {
    boolean pastId = pastId(node);
    if (node.is(Fact.RECORD_TYPES)
        || (!pastId && samples.stream().noneMatch(BinaryRules::isBinary))) {
      return;
    }
    List<Sample> keys = new ArrayList<>();
    for (Sample sample : samples) {
      sample.start(walk.reader);
      if (!sample.inPath() && walk.named(node, sample.at) == null) {
        keys.add(sample);
      }
    }
    if (pastId) {
      tree.learn(node, Fact.BINARY);
    } else {
      keys = binaryAndItsLookalikes(node, keys, samples.size(), first);
    }
    if (keys.isEmpty() || node.fixedId != null) {
      return;
    }
    List<Value> tags = tags(node, keys, first);
    for (Value tag : tags) {
      if (tree.hasRoom()) {
        tree.learn(tree.child(node, tag.token), Fact.SETTLED);
      }
    }
    if (!tags.isEmpty() || !node.is(Fact.BINARY)) {
      return;
    }
    List<Node> mistaken = node.children().stream().filter(Node::isTag).toList();
    if (2 * count(keys, sample -> !hasTag(node, sample)) < keys.size()
        || (first && !mistaken.isEmpty())) {
      return;
    }
    if (!mistaken.isEmpty()
        && byValue(keys, 1).size() > 4 * FEW
        && mistaken.size() <= FEW
        && !goesOnInText(mistaken)) {
      tree.merge(
          mistaken, tree.child(node, new Token(Kind.BINARY, Form.ID, Token.NO_LEAD, Bytes.EMPTY)));
    }
    int width = idWidth(keys, false);
    if (width > 0) {
      tree.learn(
          tree.child(node, new Token(Kind.BINARY, Form.FIXED, width, Bytes.EMPTY)), Fact.BINARY);
    }
  }

  /** Letters were chosen by someone, whereas other bytes may have been the first few ids. */
  private static boolean goesOnInText(List<Node> tags) {
    return tags.stream().allMatch(tag -> isMnemonic(tag.token.text().at(0)));
  }

  /** The binary keys, with those that share their first byte with more binary ones. */
  private List<Sample> binaryAndItsLookalikes(
      Node node, List<Sample> unnamed, int all, boolean first) {
    int[] votes = new int[256];
    unnamed.forEach(sample -> votes[sample.byteAt(0)] += isBinary(sample) ? 1 : -1);
    int binary = count(unnamed, BinaryRules::isBinary);
    if (binary >= Value.BUSY && 3 * binary >= 2 * (first ? all : unnamed.size())) {
      tree.learn(node, Fact.BINARY);
      return unnamed;
    }
    // Where a tag is followed by text, or happens to be the code of an element, only some keys show
    // it.
    return unnamed.stream()
        .filter(sample -> votes[sample.byteAt(0)] > 0 || hasTag(node, sample))
        .toList();
  }

  /** The tags with which the keys go on, or none if they go on with an id. */
  private List<Value> tags(Node node, List<Sample> keys, boolean first) {
    if (node.token.form() == Form.FIXED) {
      return recurring(byValue(keys, 1));
    }
    if (pastId(node) && 10 * count(keys, this::isText) >= 9 * keys.size()) {
      return wholeWords(keys);
    }
    List<Sample> distinct = keys.stream().filter(sample -> sample.distinct).toList();
    List<Value> values = byValue(keys, 1);
    List<Sample> zeroFirst = keys.stream().filter(sample -> sample.byteAt(0) == 0).toList();
    // Zero may also be one tag among others, and then whole ids follow it.
    boolean zeroIsTag =
        Value.seen(values, Value.BUSY) > 1
            && 2 * count(zeroFirst, sample -> sample.left() % 4 == 1) > zeroFirst.size();
    if (2 * count(zeroFirst, sample -> sample.distinct) > distinct.size()
        && !(zeroIsTag && first)) {
      return wideTags(zeroFirst, first);
    }
    if (endsText(node)
        && mostAre(distinct, 0, values.get(0).token.text().at(0))
        && distinct.size() >= Value.RECURS) {
      return values.subList(0, 1);
    }
    int mnemonic = count(keys, sample -> isMnemonic(sample.byteAt(0)));
    List<Value> busy = Value.carryingTraffic(values, Position.UNDER_ONE_NAME);
    if (10 * mnemonic >= 9 * keys.size()
        && carry(busy, values)
        && (busy.size() <= FEW || !fixedSet(values).isEmpty())) {
      return busy.stream()
          .filter(value -> isMnemonic(value.token.text().at(0)) || value.keys >= Value.BUSY)
          .toList();
    }
    if (values.size() > FEW && idWidth(keys, true) > 0) {
      return List.of();
    }
    List<Value> tags = fixedSet(values);
    if (tags.isEmpty()) {
      // Among stray keys, the tags at the start of a key still stand out.
      return first
          ? Value.outstanding(values).stream()
              .filter(value -> value.keys >= Math.max(Value.BUSY, distinct.size() / 100))
              .toList()
          : List.of();
    }
    if (first || decideLayout(tags, 1)) {
      return tags;
    }
    boolean wholeIdsFollow =
        10 * count(distinct, sample -> isIdWidth(sample.left() - 1)) >= 9 * distinct.size();
    return wholeIdsFollow ? tags : List.of();
  }

  /** The keys go on with a big-endian integer, which may number a table. */
  private static List<Value> wideTags(List<Sample> keys, boolean first) {
    int zeros = 1;
    while (zeros < 8 && mostAre(keys, zeros, 0)) {
      zeros++;
    }
    int width = zeros == 1 ? 2 : zeros < 4 ? 4 : 8;
    // A time in milliseconds and a versionstamp also start with bytes that seldom change.
    int whole = zeros == 2 ? 8 : zeros > 2 ? 10 : 0;
    List<Value> tags = fixedSet(byValue(keys, width));
    boolean followed =
        2 * count(keys, sample -> sample.left() > width && sample.left() != whole) > keys.size();
    return followed && (first || decideLayout(tags, width)) && idWidth(keys, true) == 0
        ? tags
        : List.of();
  }

  /** Whether the node's tag is the last of three or more letters, which one more byte may close. */
  private static boolean endsText(Node node) {
    Node at = node;
    for (int i = 0; i < 3; i++) {
      if (!at.isTag() || !isMnemonic(at.token.text().at(0)) || at.parent == null) {
        return false;
      }
      at = at.parent;
    }
    return true;
  }

  /** Whether a tag that all keys share is part of a prefix: text, and at most two other bytes. */
  static boolean continuesPrefix(Node tag) {
    int others = 0;
    for (Node at = tag; at.isTag() && at.parent != null; at = at.parent) {
      others += KeyReader.isPrintable(at.token.text().at(0)) ? 0 : 2 * at.token.text().length() - 1;
    }
    return tag.isTag() && others <= 2;
  }

  /** Text after an id is a name only if it takes a few values, as the name of a field does. */
  private static List<Value> wholeWords(List<Sample> keys) {
    List<Value> values =
        Value.of(
            keys, sample -> Token.tag(sample.ahead(Math.min(sample.left(), KeyReader.MAX_NAME))));
    List<Value> words = values.stream().filter(value -> value.keys >= Value.RECURS).toList();
    return words.size() <= FEW && carry(words, values) ? words : List.of();
  }

  /** The values that each start several keys, if those are nearly all keys. */
  private static List<Value> fixedSet(List<Value> values) {
    List<Value> byKeys = new ArrayList<>(values);
    byKeys.sort(Comparator.comparingInt(value -> -value.keys));
    int all = values.stream().mapToInt(value -> value.keys).sum();
    List<Value> set =
        byKeys.stream().filter(value -> value.keys >= Value.RECURS).limit(MAX_TAGS).toList();
    int covered = set.stream().mapToInt(value -> value.keys).sum();
    // An id's byte takes all its values about equally often.
    boolean even = set.size() == MAX_TAGS && byKeys.get(MAX_TAGS - 1).keys * 2 * 256 > all;
    if (all < MIN_KEYS || 100 * covered < 85 * all || even) {
      return List.of();
    }
    // A single key with its own tag, such as a counter, is known by its traffic.
    return values.stream()
        .filter(value -> set.contains(value) || value.attempts >= Value.BUSY)
        .toList();
  }

  /** The width of the id that starts here, or 0 if no tag is seen to follow it. */
  private static int idWidth(List<Sample> keys, boolean onlyMnemonic) {
    List<Sample> distinct = keys.stream().filter(sample -> sample.distinct).toList();
    if (distinct.size() < MIN_KEYS) {
      return 0;
    }
    for (int width : ID_WIDTHS) {
      List<Sample> longer = distinct.stream().filter(sample -> sample.left() > width).toList();
      if (longer.size() < MIN_KEYS
          || 10 * count(distinct, sample -> sample.left() < width) > distinct.size()) {
        return 0;
      }
      List<Value> values =
          Value.of(longer, sample -> Token.tag(new Bytes(sample.bytes, sample.at + width, 1)));
      List<Value> tags = recurring(values);
      if (tags.size() > 2 * FEW
          || !carry(tags, values)
          || mostAre(longer, width, 0)
          || 2 * count(longer, sample -> isTextFor(sample, width)) > longer.size()) {
        continue;
      }
      boolean mnemonic = tags.stream().allMatch(tag -> isMnemonic(tag.token.text().at(0)));
      boolean aligned =
          longer.stream()
                      .filter(s -> s.left() == width + 1 || isIdWidth(s.left() - width - 1))
                      .count()
                  * 10
              >= 9L * longer.size();
      // The middle of a 64-bit time is steady too, but leaves no whole id after it.
      boolean midInteger =
          width == 4 && 10 * count(longer, sample -> sample.left() % 8 == 0) >= 9 * longer.size();
      if ((mnemonic && !midInteger)
          || (!onlyMnemonic && (aligned || decideLayout(tags, width + 1)))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean isIdWidth(int width) {
    return width > 0 && (width % 4 == 0 || width == 10);
  }

  /**
   * Whether the values differ in how long their keys are, and in whether a small number follows.
   */
  private static boolean decideLayout(List<Value> tags, int width) {
    return Value.decideLayout(
        tags,
        sample ->
            2 * sample.left()
                + (sample.left() > width + 3
                        && sample.byteAt(width) == 0
                        && sample.byteAt(width + 1) == 0
                    ? 1
                    : 0));
  }

  private static List<Value> byValue(List<Sample> keys, int width) {
    return Value.of(
        keys.stream().filter(sample -> sample.left() >= width).toList(),
        sample -> Token.tag(sample.ahead(width)));
  }

  private static List<Value> recurring(List<Value> values) {
    return values.subList(0, Value.seen(values, Value.RECURS));
  }

  private static boolean carry(List<Value> some, List<Value> all) {
    return !some.isEmpty() && 10 * Value.attempts(some) >= 9 * Value.attempts(all);
  }

  private static boolean mostAre(List<Sample> keys, int offset, int value) {
    return !keys.isEmpty()
        && 10 * count(keys, sample -> sample.left() > offset && sample.byteAt(offset) == value)
            >= 9 * keys.size();
  }

  /** Whether a binary id comes before, after which only tags are looked for. */
  private static boolean pastId(Node node) {
    Node at = node;
    while (at.isTag() && at.parent != null) {
      at = at.parent;
    }
    return at.token.form() == Form.FIXED;
  }

  private boolean isText(Sample sample) {
    sample.start(walk.reader);
    return walk.reader.endsAt(walk.reader.textEnd(sample.at));
  }

  private static boolean isTextFor(Sample sample, int length) {
    for (int i = 1; i < length; i++) {
      if (!KeyReader.isPrintable(sample.byteAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** A letter or a mark, such as someone would choose for a tag. */
  private static boolean isMnemonic(int b) {
    return KeyReader.isPrintable(b) && !KeyReader.isDigit(b);
  }

  private static boolean isBinary(Sample sample) {
    return sample.name.kind() == Kind.BINARY;
  }

  private static int count(List<Sample> samples, Predicate<Sample> test) {
    int count = 0;
    for (Sample sample : samples) {
      count += test.test(sample) ? 1 : 0;
    }
    return count;
  }
}
