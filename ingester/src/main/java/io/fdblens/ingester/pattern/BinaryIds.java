package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.Samples.count;
import static io.fdblens.ingester.pattern.Samples.nearlyAll;
import static io.fdblens.ingester.pattern.Samples.nearlyAllHave;

import java.util.List;

/** Finds where a binary id ends: at the first usual width where a byte takes only a few values. */
final class BinaryIds {
  /** How many distinct keys it takes to tell. */
  static final int MIN_KEYS = 12;

  private static final int MAX_TAGS = 16;
  private static final int MAX_TAGS_BEFORE_TEXT = 6;
  private static final int START_OF_NAME = 10;
  private static final int SHORTEST_TUPLE = 4;
  private static final int[] WIDTHS = {2, 4, 8, 10, 12, 16, 20, 24, 32};

  private BinaryIds() {}

  /** The width of the id that starts here, or 0 if no tag is seen to follow it. */
  static int width(List<Sample> keys) {
    return width(keys, false);
  }

  /** The same, but only if the tag cannot be the steady first byte of another id. */
  static int certainWidth(List<Sample> keys) {
    return width(keys, true);
  }

  private static int width(List<Sample> keys, boolean onlyIfCertain) {
    List<Sample> distinct = Samples.distinct(keys);
    for (int width : WIDTHS) {
      List<Sample> longer = distinct.stream().filter(sample -> sample.left() > width).toList();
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
  static int widthBeforeTuple(List<Sample> keys, KeyReader reader) {
    List<Sample> distinct = Samples.distinct(keys);
    for (int width : WIDTHS) {
      if (distinct.size() >= MIN_KEYS && nearlyAll(distinct, key -> isTuple(key, width, reader))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean isTuple(Sample sample, int from, KeyReader reader) {
    sample.start(reader);
    return sample.left() >= from + SHORTEST_TUPLE
        && sample.byteAt(from) != 0
        && reader.tupleFrom(sample.at + from);
  }

  private static boolean tagsFollow(List<Sample> keys, int width, boolean onlyIfCertain) {
    if (nearlyAllHave(keys, width, 0)) {
      // Zeros mostly start the next number. One zero is a tag if another tag and whole ids follow.
      List<Value> second = tagsAt(keys, width + 1);
      return !onlyIfCertain
          && second.size() > 1
          && second.stream().noneMatch(tag -> tag.firstByte() == 0)
          && !nearlyAllHave(keys, width - 1, 0)
          && nearlyAll(keys, sample -> isWidth(sample.left() - width - 2));
    }
    List<Value> tags = tagsAt(keys, width);
    return !tags.isEmpty()
        && !startText(tags, keys, width)
        && !isTopOfNumber(tags, keys, width)
        && !countsUp(tags, keys, width)
        && (areCertain(tags, keys, width) || (!onlyIfCertain && areLikely(tags, keys, width)));
  }

  /** The values of a byte, or none unless a few are nearly all. */
  static List<Value> tagsAt(List<Sample> keys, int offset) {
    List<Value> values =
        Value.of(
            keys.stream().filter(sample -> sample.left() > offset).toList(),
            sample -> Token.tag(sample.ahead(offset + 1).from(offset)));
    List<Value> tags = Value.recurring(values);
    return tags.size() <= MAX_TAGS && Value.carry(tags, values) ? tags : List.of();
  }

  /** A byte of a counter or a time has few values too, but they come one after another. */
  private static boolean countsUp(List<Value> tags, List<Sample> keys, int offset) {
    int changes = 0;
    for (int i = 1; i < keys.size(); i++) {
      changes += keys.get(i).byteAt(offset) == keys.get(i - 1).byteAt(offset) ? 0 : 1;
    }
    return tags.size() > 1
        && changes <= tags.size()
        && !tags.stream().allMatch(tag -> KeyReader.isLetter(tag.firstByte()));
  }

  /** The first byte of a time is steady too, but whole ids start with it and not after it. */
  static boolean isTopOfNumber(List<Value> tags, List<Sample> keys, int offset) {
    return tags.size() == 1
        && nearlyAll(keys, sample -> sample.left() > offset && (sample.left() - offset) % 4 == 0)
        && !nearlyAll(keys, sample -> isText(sample, offset, offset + 4));
  }

  private static boolean canEndId(List<Sample> keys, int width) {
    long lastBytes = keys.stream().mapToInt(sample -> sample.byteAt(width - 1)).distinct().count();
    if (width == 2) {
      // The third byte of a little-endian number takes few values too, and zeros follow it.
      return nearlyAllHave(keys, 0, 0)
          && lastBytes > BinaryTags.FEW
          && !(nearlyAllHave(keys, 3, 0)
              && nearlyAllHave(keys, 4, 0)
              && tagsAt(keys, 2).size() > BinaryTags.FEW);
    }
    List<Sample> ids = Samples.onePerStart(keys, width);
    boolean withinText = 2 * count(ids, sample -> isText(sample, width - 3, width)) > ids.size();
    // Each byte of a varint but its last has the high bit, and the last takes few values.
    boolean withinVarint = nearlyAll(ids, sample -> sample.byteAt(width - 1) >= 0x80);
    // A number ends with its busiest byte or with zeros, whereas the top of a time is steady.
    return ids.size() > 1
        && !withinText
        && !withinVarint
        && (lastBytes > 2 || nearlyAllHave(keys, width - 1, 0));
  }

  /** Whether the tags are only the first letters of names, such as those of files. */
  private static boolean startText(List<Value> tags, List<Sample> keys, int width) {
    if ((tags.size() > 1 && tags.size() <= MAX_TAGS_BEFORE_TEXT)
        || !nearlyAll(keys, sample -> isText(sample, width, endOfName(sample, width)))) {
      return false;
    }
    List<Value> texts =
        Value.of(keys, sample -> Token.tag(sample.ahead(endOfName(sample, width)).from(width)));
    return !Value.carry(Value.recurring(texts), texts);
  }

  /** Other bytes may follow a long name, so only its start is looked at. */
  private static int endOfName(Sample sample, int from) {
    return Math.min(sample.left(), from + START_OF_NAME);
  }

  private static boolean areCertain(List<Value> tags, List<Sample> keys, int width) {
    // The middle of a 64-bit time is steady too, but leaves no whole id after it.
    if (width == 4 && nearlyAll(keys, sample -> sample.left() % 8 == 0)) {
      return false;
    }
    // The first byte of a number is zero or the same in all, unless it takes many values.
    boolean several =
        tags.size() > 1
            && tags.stream().noneMatch(tag -> tag.firstByte() == 0)
            && Samples.byValue(keys, width).size() > 2 * tags.size();
    return several || tags.stream().allMatch(tag -> KeyReader.isMnemonic(tag.firstByte()));
  }

  private static boolean areLikely(List<Value> tags, List<Sample> keys, int width) {
    return nearlyAll(
            keys, sample -> sample.left() == width + 1 || isWidth(sample.left() - width - 1))
        || decideLayout(tags, width + 1);
  }

  /** Whether whole ids could take up so many bytes. */
  static boolean isWidth(int bytes) {
    return bytes > 0 && (bytes % 4 == 0 || bytes == 10);
  }

  /**
   * Whether the tags, which end so many bytes ahead, differ in how long their keys are and in
   * whether a small number follows.
   */
  static boolean decideLayout(List<Value> tags, int end) {
    return Value.decideLayout(
        tags,
        sample -> {
          boolean zeros =
              sample.left() > end + 3 && sample.byteAt(end) == 0 && sample.byteAt(end + 1) == 0;
          return 2 * sample.left() + (zeros ? 1 : 0);
        });
  }

  static boolean isText(Sample sample, int from, int to) {
    for (int i = from; i < to; i++) {
      if (i >= sample.left() || !KeyReader.isPrintable(sample.byteAt(i))) {
        return false;
      }
    }
    return true;
  }
}
