package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.SampleCounts.byValue;
import static io.fdblens.ingester.pattern.SampleCounts.count;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAll;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAllHave;

import io.fdblens.ingester.pattern.Token.Form;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether the next bytes of binary keys are a tag, as in \x01 + id and \x02 + id, or the
 * start of an id. It mostly counts distinct keys, so that a hot id does not pass for a tag. Tags
 * are found a byte at a time, so the word INOD is a chain of four.
 */
final class BinaryTagSearch {
  /** How many values a tag may have if nothing else speaks for it. */
  static final int FEW = 8;

  /** A byte with more values than this is part of an id. */
  private static final int MAX_TAGS = 224;

  /** After this many letters, a byte that all keys share is taken to continue or close the word. */
  private static final int SHORTEST_WORD = 3;

  /**
   * More tags in a row than this, each with several values, are an id in a small alphabet, such as
   * hex.
   */
  private static final int MAX_CHOICES = 6;

  private static final int TEXT_ID_START = 4;

  private final KeyReader reader = new KeyReader();

  /** The tags with which the keys go on, or none if they go on with an id. */
  List<PartValue> find(Node node, List<KeySample> keys, boolean first) {
    if (choicesBefore(node) >= MAX_CHOICES) {
      return List.of();
    }
    List<PartValue> values = byValue(keys, 1);
    if (node.token.form() == Form.FIXED) {
      return PartValue.recurring(values);
    }
    if (node.isPastBinaryId() && nearlyAll(keys, this::isText)) {
      return wholeWords(keys);
    }
    List<KeySample> distinct = SampleCounts.distinct(keys);
    List<KeySample> zeroFirst = keys.stream().filter(sample -> sample.byteAt(0) == 0).toList();
    if (2 * count(zeroFirst, sample -> sample.distinct) > distinct.size()
        && !zeroIsTag(values, zeroFirst, first || endsWord(node))) {
      return isTerminator(node, distinct)
          ? values.subList(0, 1)
          : bigEndianTags(keys, zeroFirst, first);
    }
    if (endsWord(node)
        && distinct.size() >= PartValue.RECURS
        && nearlyAllHave(distinct, 0, values.get(0).firstByte())) {
      return values.subList(0, 1);
    }
    List<PartValue> letters = letters(node, keys, values);
    return letters.isEmpty() ? otherBytes(keys, values, first) : letters;
  }

  /** One zero after a word closes it. More zeros start a number. */
  private static boolean isTerminator(Node node, List<KeySample> keys) {
    return endsWord(node)
        && keys.size() >= BinaryIdWidth.MIN_KEYS
        && nearlyAllHave(keys, 0, 0)
        && 2 * count(keys, key -> key.left() > 1 && key.byteAt(1) != 0) > keys.size();
  }

  /**
   * Whether zero is one tag among others, and not the start of a number. It is if whole ids follow
   * it, or if the keys of the other values differ in length.
   */
  private static boolean zeroIsTag(
      List<PartValue> values, List<KeySample> zeroFirst, boolean tagIsDue) {
    return tagIsDue
        && PartValue.seen(values, PartValue.BUSY) > 1
        && (2 * count(zeroFirst, sample -> sample.left() % 4 == 1) > zeroFirst.size()
            || (values.size() <= FEW && PartValue.decideLayout(values, KeySample::left)));
  }

  /** Letters and marks were chosen by someone, so a few busy ones need no other evidence. */
  private static List<PartValue> letters(Node node, List<KeySample> keys, List<PartValue> values) {
    List<PartValue> busy = PartValue.carryingTraffic(values, KeyLevel.UNDER_ONE_NAME);
    boolean tags =
        nearlyAll(keys, sample -> KeyReader.isMnemonic(sample.byteAt(0)))
            && PartValue.carry(busy, values)
            && !(BinaryIdWidth.isTopOfNumber(busy, keys, 0) && isOneOfSeveral(node))
            && (busy.size() <= FEW || (!fixedSet(values).isEmpty() && !startTextIds(keys)));
    return busy.stream()
        .filter(
            tag -> tags && (KeyReader.isMnemonic(tag.firstByte()) || tag.keys >= PartValue.BUSY))
        .toList();
  }

  /**
   * Whether the letters start text ids, such as e-mail addresses. Their first letters are a fixed
   * set too, but their first four do not recur.
   */
  private static boolean startTextIds(List<KeySample> keys) {
    List<PartValue> starts = byValue(keys, TEXT_ID_START);
    return nearlyAll(keys, key -> BinaryIdWidth.isText(key, 0, Math.min(key.left(), TEXT_ID_START)))
        && (PartValue.tooMany(starts) || !PartValue.carry(PartValue.recurring(starts), starts));
  }

  /** Other bytes are tags if they come first, decide the layout, or leave whole ids after them. */
  private static List<PartValue> otherBytes(
      List<KeySample> keys, List<PartValue> values, boolean first) {
    if (areFewRandomIds(keys, values, 0)
        || (values.size() > FEW && (endInTag(keys) || areWholeNumbers(keys)))) {
      return List.of();
    }
    List<KeySample> distinct = SampleCounts.distinct(keys);
    List<PartValue> tags = fixedSet(values);
    if (tags.isEmpty()) {
      // Among stray keys, the tags at the start of a key still stand out.
      int least = Math.max(PartValue.BUSY, distinct.size() / 100);
      return PartValue.outstanding(values).stream()
          .filter(tag -> first && tag.keys >= least)
          .toList();
    }
    return first
            || BinaryIdWidth.decideLayout(tags, 1)
            || nearlyAll(distinct, sample -> BinaryIdWidth.isWidth(sample.left() - 1))
        ? tags
        : List.of();
  }

  /**
   * Whether a tag follows at one distance in all keys. Then the many values here are the first byte
   * of an id.
   */
  private static boolean endInTag(List<KeySample> keys) {
    return BinaryIdWidth.certainWidth(keys) > 0 || BinaryNameSearch.distance(keys) > 0;
  }

  /**
   * Whether what is left is whole 32- or 64-bit numbers. The first byte of a skewed little-endian
   * number could otherwise pass for a tag.
   */
  private static boolean areWholeNumbers(List<KeySample> keys) {
    return nearlyAll(keys, sample -> sample.left() % 4 == 0);
  }

  /**
   * Whether the keys go on with one of a few random ids, such as UUIDs. Their first byte looks like
   * a tag, but each value of it has the same bytes after it in all keys.
   */
  private static boolean areFewRandomIds(
      List<KeySample> keys, List<PartValue> firstBytes, int zeros) {
    List<PartValue> starts = byValue(keys, zeros + Long.BYTES);
    long random =
        starts.stream()
            .filter(
                start -> !start.token.text().from(zeros).latin1().matches("(?s).*(\0|[ -~]{6}).*"))
            .count();
    return starts.size() >= PartValue.RECURS
        && 2 * starts.size() <= 3 * firstBytes.size()
        && 4 * random >= 3L * starts.size()
        && nearlyAll(keys, sample -> sample.left() > zeros + Long.BYTES);
  }

  /** The tags, if the keys go on with a big-endian number of a table, such as \x00\x00\x00\x07. */
  private static List<PartValue> bigEndianTags(
      List<KeySample> all, List<KeySample> keys, boolean first) {
    int zeros = 1;
    while (zeros < 8 && nearlyAllHave(keys, zeros, 0)) {
      zeros++;
    }
    int width = zeros == 1 ? 2 : zeros < 4 ? 4 : 8;
    // A zero that closes the name before makes the number look wider than it is, so the narrowest
    // reading is tried first.
    List<PartValue> shortest = fixedSet(byValue(keys, zeros + 1));
    if (zeros + 1 < width && PartValue.decideLayout(shortest, KeySample::left)) {
      return shortest;
    }
    // A time in milliseconds (8 bytes) and a versionstamp (10) also start with zeros and bytes that
    // seldom change, so keys with just that many bytes left do not count.
    int whole = zeros == 2 ? 8 : zeros > 2 ? 10 : 0;
    // Keys whose first byte is not zero count too, since tables may be numbered past 255.
    List<PartValue> tags = fixedSet(byValue(width == 2 && first ? all : keys, width));
    boolean followed =
        2 * count(keys, sample -> sample.left() > width && sample.left() != whole) > keys.size();
    return followed
            && (first || BinaryIdWidth.decideLayout(tags, width))
            && (tags.size() > FEW ? !endInTag(keys) : BinaryIdWidth.certainWidth(keys) == 0)
            && !areFewRandomIds(keys, tags, zeros)
        ? tags
        : List.of();
  }

  /** Text after an id is a name only if it takes a few values, as the name of a field does. */
  private static List<PartValue> wholeWords(List<KeySample> keys) {
    List<PartValue> values =
        PartValue.of(keys, sample -> Token.tag(sample.ahead(wordLength(sample))));
    List<PartValue> words =
        values.stream().filter(value -> value.keys >= PartValue.RECURS).toList();
    return words.size() <= FEW && PartValue.carry(words, values) ? words : List.of();
  }

  /** With the separator after it, if there is one. */
  private static int wordLength(KeySample sample) {
    int most = Math.min(sample.left(), KeyReader.MAX_NAME);
    int length = 1;
    while (length < most && !KeyReader.isSeparator(sample.byteAt(length - 1))) {
      length++;
    }
    return length;
  }

  /** The values that each start several distinct keys, if they cover most keys. Otherwise none. */
  private static List<PartValue> fixedSet(List<PartValue> values) {
    int all = values.stream().mapToInt(value -> value.keys).sum();
    List<PartValue> set =
        values.stream()
            .filter(value -> value.keys >= PartValue.RECURS)
            .sorted(Comparator.comparingInt(value -> -value.keys))
            .limit(MAX_TAGS)
            .toList();
    int covered = set.stream().mapToInt(value -> value.keys).sum();
    // An id's byte takes all its values about equally often.
    boolean even = set.size() == MAX_TAGS && set.get(MAX_TAGS - 1).keys * 2 * 256 > all;
    if (all < BinaryIdWidth.MIN_KEYS || 100 * covered < 85 * all || even) {
      return List.of();
    }
    // A single key with its own tag, such as a counter, is known by its traffic.
    Set<PartValue> tags = new HashSet<>(set);
    return values.stream()
        .filter(value -> tags.contains(value) || value.attempts >= PartValue.BUSY)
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

  /**
   * Whether a tag that all keys share may still be part of the application's prefix, which is text
   * and at most two other bytes. The tables are then named after it.
   */
  static boolean continuesPrefix(Node tag) {
    int others = 0;
    for (Node at = tag; at.isTag() && at.parent != null; at = at.parent) {
      others += KeyReader.isPrintable(at.token.text().at(0)) ? 0 : 2 * at.token.text().length() - 1;
    }
    return tag.isTag() && others <= 2;
  }

  private boolean isText(KeySample sample) {
    sample.start(reader);
    int end = reader.textEnd(sample.at);
    return reader.endsAt(end)
        || (end > sample.at && end == reader.end - 1 && sample.bytes[end] == 0);
  }
}
