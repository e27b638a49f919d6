package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.Samples.count;
import static io.fdblens.ingester.pattern.Samples.nearlyAll;
import static io.fdblens.ingester.pattern.Samples.nearlyAllHave;

import io.fdblens.ingester.source.Bytes;
import java.util.List;

/** Finds where a binary id ends: at the first usual width where a byte takes only a few values. */
final class BinaryIds {
  /** How many distinct keys it takes to tell. */
  static final int MIN_KEYS = 12;

  private static final int MAX_TAGS = 16;
  private static final int MAX_TAGS_BEFORE_TEXT = 6;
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
      List<Value> values =
          Value.of(longer, sample -> Token.tag(new Bytes(sample.bytes, sample.at + width, 1)));
      List<Value> tags = Value.recurring(values);
      boolean possible =
          tags.size() <= MAX_TAGS
              && Value.carry(tags, values)
              && !nearlyAllHave(longer, width, 0)
              && canEndId(longer, width)
              && !startText(tags, longer, width);
      if (possible
          && (areCertain(tags, longer, width)
              || (!onlyIfCertain && areLikely(tags, longer, width)))) {
        return width;
      }
    }
    return 0;
  }

  private static boolean canEndId(List<Sample> keys, int width) {
    long lastBytes = keys.stream().mapToInt(sample -> sample.byteAt(width - 1)).distinct().count();
    if (width == 2) {
      // The third byte of a little-endian number takes few values too.
      return nearlyAllHave(keys, 0, 0) && lastBytes > BinaryTags.FEW;
    }
    boolean withinText = 2 * count(keys, sample -> isText(sample, width - 3, width)) > keys.size();
    // A number ends with its busiest byte or with zeros, whereas the top of a time is steady.
    return !withinText && (lastBytes > 2 || nearlyAllHave(keys, width - 1, 0));
  }

  /** Whether the tags are only the first letters of names, such as those of files. */
  private static boolean startText(List<Value> tags, List<Sample> keys, int width) {
    if ((tags.size() > 1 && tags.size() <= MAX_TAGS_BEFORE_TEXT)
        || !nearlyAll(keys, sample -> isText(sample, width, sample.left()))) {
      return false;
    }
    List<Value> texts =
        Value.of(keys, sample -> Token.tag(sample.ahead(sample.left()).from(width)));
    return !Value.carry(Value.recurring(texts), texts);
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

  private static boolean isText(Sample sample, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!KeyReader.isPrintable(sample.byteAt(i))) {
        return false;
      }
    }
    return true;
  }
}
