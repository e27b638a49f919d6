package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.Samples.byValue;
import static io.fdblens.ingester.pattern.Samples.count;
import static io.fdblens.ingester.pattern.Samples.nearlyAll;
import static io.fdblens.ingester.pattern.Samples.nearlyAllHave;

import io.fdblens.ingester.pattern.Token.Form;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether binary keys go on with a tag or with an id. It goes by the distinct keys, so that
 * a hot id does not pass for a tag.
 */
final class BinaryTags {
  /** How many values a tag may have if nothing else speaks for it. */
  static final int FEW = 8;

  /** A byte with more values than this is part of an id. */
  private static final int MAX_TAGS = 224;

  /** After so many letters, one more steady byte is taken to close a word. */
  private static final int SHORTEST_WORD = 3;

  /** A longer run of tags that each have several values is an id in a small alphabet. */
  private static final int MAX_CHOICES = 6;

  private static final int TEXT_ID_START = 4;

  private final KeyReader reader = new KeyReader();

  /** The tags with which the keys go on, or none if they go on with an id. */
  List<Value> find(Node node, List<Sample> keys, boolean first) {
    if (choicesBefore(node) >= MAX_CHOICES) {
      return List.of();
    }
    List<Value> values = byValue(keys, 1);
    if (node.token.form() == Form.FIXED) {
      return Value.recurring(values);
    }
    if (node.isPastBinaryId() && nearlyAll(keys, this::isText)) {
      return wholeWords(keys);
    }
    List<Sample> distinct = Samples.distinct(keys);
    List<Sample> zeroFirst = keys.stream().filter(sample -> sample.byteAt(0) == 0).toList();
    if (2 * count(zeroFirst, sample -> sample.distinct) > distinct.size()
        && !zeroIsTag(values, zeroFirst, first || endsWord(node))) {
      return isTerminator(node, distinct)
          ? values.subList(0, 1)
          : bigEndianTags(keys, zeroFirst, first);
    }
    if (endsWord(node)
        && distinct.size() >= Value.RECURS
        && nearlyAllHave(distinct, 0, values.get(0).firstByte())) {
      return values.subList(0, 1);
    }
    List<Value> letters = letters(node, keys, values);
    return letters.isEmpty() ? otherBytes(keys, values, first) : letters;
  }

  /** One zero after a word closes it. More zeros start a number. */
  private static boolean isTerminator(Node node, List<Sample> keys) {
    return endsWord(node)
        && keys.size() >= BinaryIds.MIN_KEYS
        && nearlyAllHave(keys, 0, 0)
        && 2 * count(keys, key -> key.left() > 1 && key.byteAt(1) != 0) > keys.size();
  }

  /**
   * Zero may be one tag among others. Then whole ids follow it, or the others go on differently.
   */
  private static boolean zeroIsTag(List<Value> values, List<Sample> zeroFirst, boolean tagIsDue) {
    return tagIsDue
        && Value.seen(values, Value.BUSY) > 1
        && (2 * count(zeroFirst, sample -> sample.left() % 4 == 1) > zeroFirst.size()
            || (values.size() <= FEW && Value.decideLayout(values, Sample::left)));
  }

  /** Letters and marks were chosen by someone, so a few busy ones need no other evidence. */
  private static List<Value> letters(Node node, List<Sample> keys, List<Value> values) {
    List<Value> busy = Value.carryingTraffic(values, Position.UNDER_ONE_NAME);
    boolean tags =
        nearlyAll(keys, sample -> KeyReader.isMnemonic(sample.byteAt(0)))
            && Value.carry(busy, values)
            && !(BinaryIds.isTopOfNumber(busy, keys, 0) && isOneOfSeveral(node))
            && (busy.size() <= FEW || (!fixedSet(values).isEmpty() && !startTextIds(keys)));
    return busy.stream()
        .filter(tag -> tags && (KeyReader.isMnemonic(tag.firstByte()) || tag.keys >= Value.BUSY))
        .toList();
  }

  /** The first letters of e-mail addresses are a fixed set too, but the texts do not recur. */
  private static boolean startTextIds(List<Sample> keys) {
    List<Value> starts = byValue(keys, TEXT_ID_START);
    return nearlyAll(keys, key -> BinaryIds.isText(key, 0, Math.min(key.left(), TEXT_ID_START)))
        && (Value.tooMany(starts) || !Value.carry(Value.recurring(starts), starts));
  }

  /** Other bytes are tags if they come first, decide the layout, or leave whole ids after them. */
  private static List<Value> otherBytes(List<Sample> keys, List<Value> values, boolean first) {
    if (areFewRandomIds(keys, values, 0)
        || (values.size() > FEW && (endInTag(keys) || areWholeNumbers(keys)))) {
      return List.of();
    }
    List<Sample> distinct = Samples.distinct(keys);
    List<Value> tags = fixedSet(values);
    if (tags.isEmpty()) {
      // Among stray keys, the tags at the start of a key still stand out.
      int least = Math.max(Value.BUSY, distinct.size() / 100);
      return Value.outstanding(values).stream().filter(tag -> first && tag.keys >= least).toList();
    }
    return first
            || BinaryIds.decideLayout(tags, 1)
            || nearlyAll(distinct, sample -> BinaryIds.isWidth(sample.left() - 1))
        ? tags
        : List.of();
  }

  /** Many values that all have a tag at one distance after them are the start of an id. */
  private static boolean endInTag(List<Sample> keys) {
    return BinaryIds.certainWidth(keys) > 0 || BinaryNames.distance(keys) > 0;
  }

  /** The first byte of a little-endian number takes some values much more often than others. */
  private static boolean areWholeNumbers(List<Sample> keys) {
    return nearlyAll(keys, sample -> sample.left() % 4 == 0);
  }

  /** The first byte of a few UUIDs looks like a tag, but tells all the bytes that follow it. */
  private static boolean areFewRandomIds(List<Sample> keys, List<Value> firstBytes, int zeros) {
    List<Value> starts = byValue(keys, zeros + Long.BYTES);
    long random =
        starts.stream()
            .filter(
                start -> !start.token.text().from(zeros).latin1().matches("(?s).*(\0|[ -~]{6}).*"))
            .count();
    return starts.size() >= Value.RECURS
        && 2 * starts.size() <= 3 * firstBytes.size()
        && 4 * random >= 3L * starts.size()
        && nearlyAll(keys, sample -> sample.left() > zeros + Long.BYTES);
  }

  /** The keys go on with a big-endian integer, which may number a table. */
  private static List<Value> bigEndianTags(List<Sample> all, List<Sample> keys, boolean first) {
    int zeros = 1;
    while (zeros < 8 && nearlyAllHave(keys, zeros, 0)) {
      zeros++;
    }
    int width = zeros == 1 ? 2 : zeros < 4 ? 4 : 8;
    // A zero that ends the name before makes a number of one byte seem to have two, and so on.
    List<Value> shortest = fixedSet(byValue(keys, zeros + 1));
    if (zeros + 1 < width && Value.decideLayout(shortest, Sample::left)) {
      return shortest;
    }
    // A time in milliseconds and a versionstamp also start with bytes that seldom change.
    int whole = zeros == 2 ? 8 : zeros > 2 ? 10 : 0;
    // The numbers of tables may go past 255.
    List<Value> tags = fixedSet(byValue(width == 2 && first ? all : keys, width));
    boolean followed =
        2 * count(keys, sample -> sample.left() > width && sample.left() != whole) > keys.size();
    return followed
            && (first || BinaryIds.decideLayout(tags, width))
            && (tags.size() > FEW ? !endInTag(keys) : BinaryIds.certainWidth(keys) == 0)
            && !areFewRandomIds(keys, tags, zeros)
        ? tags
        : List.of();
  }

  /** Text after an id is a name only if it takes a few values, as the name of a field does. */
  private static List<Value> wholeWords(List<Sample> keys) {
    List<Value> values = Value.of(keys, sample -> Token.tag(sample.ahead(wordLength(sample))));
    List<Value> words = values.stream().filter(value -> value.keys >= Value.RECURS).toList();
    return words.size() <= FEW && Value.carry(words, values) ? words : List.of();
  }

  /** With the separator after it, if there is one. */
  private static int wordLength(Sample sample) {
    int most = Math.min(sample.left(), KeyReader.MAX_NAME);
    int length = 1;
    while (length < most && !KeyReader.isSeparator(sample.byteAt(length - 1))) {
      length++;
    }
    return length;
  }

  /** The values that each start several keys, if those are most keys. */
  private static List<Value> fixedSet(List<Value> values) {
    int all = values.stream().mapToInt(value -> value.keys).sum();
    List<Value> set =
        values.stream()
            .filter(value -> value.keys >= Value.RECURS)
            .sorted(Comparator.comparingInt(value -> -value.keys))
            .limit(MAX_TAGS)
            .toList();
    int covered = set.stream().mapToInt(value -> value.keys).sum();
    // An id's byte takes all its values about equally often.
    boolean even = set.size() == MAX_TAGS && set.get(MAX_TAGS - 1).keys * 2 * 256 > all;
    if (all < BinaryIds.MIN_KEYS || 100 * covered < 85 * all || even) {
      return List.of();
    }
    // A single key with its own tag, such as a counter, is known by its traffic.
    Set<Value> tags = new HashSet<>(set);
    return values.stream()
        .filter(value -> tags.contains(value) || value.attempts >= Value.BUSY)
        .toList();
  }

  private static int choicesBefore(Node node) {
    int choices = 0;
    for (Node at = node; at.isTag() && at.parent != null; at = at.parent) {
      choices += isOneOfSeveral(at) ? 1 : 0;
    }
    return choices;
  }

  private static boolean isOneOfSeveral(Node tag) {
    return tag.isTag()
        && tag.parent != null
        && tag.parent.children().stream().filter(Node::isTag).count() > 1;
  }

  private static boolean endsWord(Node node) {
    Node at = node;
    for (int i = 0; i < SHORTEST_WORD; i++) {
      if (!at.isTag() || !KeyReader.isMnemonic(at.token.text().at(0)) || at.parent == null) {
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

  private boolean isText(Sample sample) {
    sample.start(reader);
    int end = reader.textEnd(sample.at);
    return reader.endsAt(end)
        || (end > sample.at && end == reader.end - 1 && sample.bytes[end] == 0);
  }
}
