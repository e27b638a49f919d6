package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.SampleCounts.count;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAll;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAllHave;

import java.util.List;

/**
 * Finds the width of a binary id by the tag after it. In A + 8 bytes + I, that is the first of the
 * usual widths at which the next byte takes only a few values. Most of the checks here rule out
 * bytes of numbers, times and text, which can have few values too.
 */
final class BinaryIdWidth {
  /** How many distinct keys it takes to tell. */
  static final int MIN_KEYS = 12;

  private static final int MAX_TAGS = 16;
  private static final int MAX_TAGS_BEFORE_TEXT = 6;
  private static final int START_OF_NAME = 10;
  private static final int SHORTEST_TUPLE = 4;
  private static final int[] WIDTHS = {2, 4, 8, 10, 12, 16, 20, 24, 32};

  private BinaryIdWidth() {}

  /** The width of the id that starts here, or 0 if no tag is seen to follow it. */
  static int width(List<KeySample> keys) {
    return width(keys, false);
  }

  /**
   * Like {@link #width}, but 0 if the tag could also be the unchanging first byte of a second id.
   */
  static int certainWidth(List<KeySample> keys) {
    return width(keys, true);
  }

  private static int width(List<KeySample> keys, boolean onlyIfCertain) {
    List<KeySample> distinct = SampleCounts.distinct(keys);
    for (int width : WIDTHS) {
      List<KeySample> longer = distinct.stream().filter(sample -> sample.left() > width).toList();
      if (longer.size() < MIN_KEYS || !nearlyAll(distinct, sample -> sample.left() >= width)) {
        return 0;
      }
      if (canEndId(longer, width) && tagsFollow(longer, width, onlyIfCertain)) {
        return width;
      }
    }
    return 0;
  }

  /** The width of the id that starts here, or 0 unless the rest of the key is a tuple. */
  static int widthBeforeTuple(List<KeySample> keys, KeyReader reader) {
    List<KeySample> distinct = SampleCounts.distinct(keys);
    for (int width : WIDTHS) {
      if (distinct.size() >= MIN_KEYS && nearlyAll(distinct, key -> isTuple(key, width, reader))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean isTuple(KeySample sample, int from, KeyReader reader) {
    sample.start(reader);
    return sample.left() >= from + SHORTEST_TUPLE
        && sample.byteAt(from) != 0
        && reader.tupleFrom(sample.at + from);
  }

  private static boolean tagsFollow(List<KeySample> keys, int width, boolean onlyIfCertain) {
    if (nearlyAllHave(keys, width, 0)) {
      // A zero mostly starts the next big-endian number. It is a tag only if another tag follows
      // it, and then whole ids.
      List<PartValue> second = tagsAt(keys, width + 1);
      return !onlyIfCertain
          && second.size() > 1
          && second.stream().noneMatch(tag -> tag.firstByte() == 0)
          && !nearlyAllHave(keys, width - 1, 0)
          && nearlyAll(keys, sample -> isWidth(sample.left() - width - 2));
    }
    List<PartValue> tags = tagsAt(keys, width);
    return !tags.isEmpty()
        && !startText(tags, keys, width)
        && !isTopOfNumber(tags, keys, width)
        && !countsUp(tags, keys, width)
        && (areCertain(tags, keys, width) || (!onlyIfCertain && areLikely(tags, keys, width)));
  }

  /**
   * The values of the byte at an offset, if a few of them cover nearly all keys. Otherwise none.
   */
  static List<PartValue> tagsAt(List<KeySample> keys, int offset) {
    List<PartValue> values =
        PartValue.of(
            keys.stream().filter(sample -> sample.left() > offset).toList(),
            sample -> Token.tag(sample.ahead(offset + 1).from(offset)));
    List<PartValue> tags = PartValue.recurring(values);
    return tags.size() <= MAX_TAGS && PartValue.carry(tags, values) ? tags : List.of();
  }

  /**
   * Whether the values follow one another in time, as those of a byte of a counter or a clock do.
   * Real tags are mixed.
   */
  private static boolean countsUp(List<PartValue> tags, List<KeySample> keys, int offset) {
    int changes = 0;
    for (int i = 1; i < keys.size(); i++) {
      changes += keys.get(i).byteAt(offset) == keys.get(i - 1).byteAt(offset) ? 0 : 1;
    }
    return tags.size() > 1
        && changes <= tags.size()
        && !tags.stream().allMatch(tag -> KeyReader.isLetter(tag.firstByte()));
  }

  /**
   * Whether the one value is the top byte of a number, such as a time. Then the bytes that are
   * left, counting it, are a multiple of four.
   */
  static boolean isTopOfNumber(List<PartValue> tags, List<KeySample> keys, int offset) {
    return tags.size() == 1
        && nearlyAll(keys, sample -> sample.left() > offset && (sample.left() - offset) % 4 == 0)
        && !nearlyAll(keys, sample -> isText(sample, offset, offset + 4));
  }

  /** Whether the byte before this offset looks like the last of an id. */
  private static boolean canEndId(List<KeySample> keys, int width) {
    long lastBytes = keys.stream().mapToInt(sample -> sample.byteAt(width - 1)).distinct().count();
    if (width == 2) {
      // Two bytes must be a small big-endian number. They must not be the start of a little-endian
      // one, whose third byte also takes few values and has zeros after it.
      return nearlyAllHave(keys, 0, 0)
          && lastBytes > BinaryTagSearch.FEW
          && !(nearlyAllHave(keys, 3, 0)
              && nearlyAllHave(keys, 4, 0)
              && tagsAt(keys, 2).size() > BinaryTagSearch.FEW);
    }
    List<KeySample> ids = SampleCounts.onePerStart(keys, width);
    boolean withinText = 2 * count(ids, sample -> isText(sample, width - 3, width)) > ids.size();
    // Each byte of a varint but its last has the high bit, and the last takes few values.
    boolean withinVarint = nearlyAll(ids, sample -> sample.byteAt(width - 1) >= 0x80);
    // The last byte of a number takes many values if it is big-endian, and is zero if it is
    // little-endian. A byte in the middle of a time is neither.
    return ids.size() > 1
        && !withinText
        && !withinVarint
        && (lastBytes > 2 || nearlyAllHave(keys, width - 1, 0));
  }

  /** Whether the tags are only the first letters of names, such as those of files. */
  private static boolean startText(List<PartValue> tags, List<KeySample> keys, int width) {
    if ((tags.size() > 1 && tags.size() <= MAX_TAGS_BEFORE_TEXT)
        || !nearlyAll(keys, sample -> isText(sample, width, endOfName(sample, width)))) {
      return false;
    }
    List<PartValue> texts =
        PartValue.of(keys, sample -> Token.tag(sample.ahead(endOfName(sample, width)).from(width)));
    return !PartValue.carry(PartValue.recurring(texts), texts);
  }

  /** Other bytes may follow a long name, so only its start is looked at. */
  private static int endOfName(KeySample sample, int from) {
    return Math.min(sample.left(), from + START_OF_NAME);
  }

  private static boolean areCertain(List<PartValue> tags, List<KeySample> keys, int width) {
    // The fifth byte of a 64-bit time seldom changes either, so keys made of whole 64-bit numbers
    // have no tag there.
    if (width == 4 && nearlyAll(keys, sample -> sample.left() % 8 == 0)) {
      return false;
    }
    // The first byte of a number is zero, or the same in all keys, or takes many values. So a few
    // values with no zero among them are tags, and so are letters.
    boolean several =
        tags.size() > 1
            && tags.stream().noneMatch(tag -> tag.firstByte() == 0)
            && SampleCounts.byValue(keys, width).size() > 2 * tags.size();
    return several || tags.stream().allMatch(tag -> KeyReader.isMnemonic(tag.firstByte()));
  }

  private static boolean areLikely(List<PartValue> tags, List<KeySample> keys, int width) {
    return nearlyAll(
            keys, sample -> sample.left() == width + 1 || isWidth(sample.left() - width - 1))
        || decideLayout(tags, width + 1);
  }

  /** Whether whole ids could take up so many bytes. */
  static boolean isWidth(int bytes) {
    return bytes > 0 && (bytes % 4 == 0 || bytes == 10);
  }

  /**
   * Whether keys go on differently after each tag: in their length, or in whether a small number
   * follows. The tags end {@code end} bytes ahead.
   */
  static boolean decideLayout(List<PartValue> tags, int end) {
    return PartValue.decideLayout(
        tags,
        sample -> {
          boolean zeros =
              sample.left() > end + 3 && sample.byteAt(end) == 0 && sample.byteAt(end + 1) == 0;
          return 2 * sample.left() + (zeros ? 1 : 0);
        });
  }

  static boolean isText(KeySample sample, int from, int to) {
    for (int i = from; i < to; i++) {
      if (i >= sample.left() || !KeyReader.isPrintable(sample.byteAt(i))) {
        return false;
      }
    }
    return true;
  }
}
