package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.SampleCounts.count;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAll;
import static io.fdblens.ingester.pattern.SampleCounts.nearlyAllHave;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Looks ahead in binary keys for the next name that a person chose: a word, as in 3 bytes + profile
 * + 8 bytes, or a byte that decides how long the key is. These seldom arise by chance, so they are
 * accepted at any offset. {@link BinaryIdWidth} accepts weaker signs, but only at the usual widths
 * of an id.
 */
final class BinaryNameSearch {
  private static final int FURTHEST = 48;

  /** How much of a word is looked at. Four random bytes are letters once in 600 times. */
  private static final int WORD_START = 4;

  private static final int MAX_WORDS = 64;

  /**
   * Bytes that are the same in all keys are a separator if at most this many of them are not
   * letters. More are taken for an id that has had only one value so far.
   */
  private static final int LONGEST_SEPARATOR = 4;

  private BinaryNameSearch() {}

  /** How many bytes come before the next name, or 0 if none is seen. */
  static int distance(List<KeySample> keys) {
    List<KeySample> distinct =
        SampleCounts.distinct(keys).stream().filter(KeySample::isWholeKey).toList();
    for (int offset = 1; offset <= FURTHEST; offset++) {
      List<KeySample> longer = longerThan(distinct, offset);
      if (longer.size() < BinaryIdWidth.MIN_KEYS
          || 10 * longerThan(distinct, offset - 1).size() < 9 * distinct.size()) {
        return 0;
      }
      if (nameStartsAt(longer, offset)) {
        return withSteadyMarks(longer, offset);
      }
    }
    return 0;
  }

  /** Whether so many bytes only separate two names, as a terminator and a type code do. */
  static boolean isSeparator(List<KeySample> keys, int length) {
    List<PartValue> values = SampleCounts.byValue(keys, length);
    KeySample first = values.get(0).samples.get(0);
    long binary =
        IntStream.range(0, length).filter(at -> !KeyReader.isLetter(first.byteAt(at))).count();
    return binary <= LONGEST_SEPARATOR && PartValue.carry(values.subList(0, 1), values);
  }

  private static List<KeySample> longerThan(List<KeySample> keys, int length) {
    return keys.stream().filter(key -> key.left() > length).toList();
  }

  private static boolean nameStartsAt(List<KeySample> keys, int offset) {
    boolean afterId = SampleCounts.byValue(keys, offset).size() > 2 * BinaryTagSearch.FEW;
    // The bytes of one hot id must not pass for a name, so each id counts once.
    List<KeySample> counted = afterId ? SampleCounts.onePerStart(keys, offset + WORD_START) : keys;
    return !isWithinText(counted, offset)
        && (wordsAt(counted, offset) || tagsAt(counted, offset, afterId));
  }

  private static boolean isWithinText(List<KeySample> keys, int offset) {
    return 2 * count(keys, key -> BinaryIdWidth.isText(key, Math.max(0, offset - 3), offset))
        > keys.size();
  }

  private static boolean wordsAt(List<KeySample> keys, int offset) {
    if (!nearlyAll(keys, key -> startsWord(key, offset))) {
      return false;
    }
    List<PartValue> starts =
        PartValue.of(
            longerThan(keys, offset + WORD_START - 1),
            key -> Token.tag(key.ahead(offset + WORD_START).from(offset)));
    List<PartValue> words = PartValue.recurring(starts);
    return words.size() <= MAX_WORDS && PartValue.carry(words, starts);
  }

  /** A word may have one mark in it, such as a sigil or an underscore. */
  private static boolean startsWord(KeySample key, int offset) {
    return BinaryIdWidth.isText(key, offset, offset + WORD_START)
        && IntStream.range(offset, offset + WORD_START)
                .filter(at -> KeyReader.isLetter(key.byteAt(at)))
                .count()
            >= WORD_START - 1;
  }

  private static boolean tagsAt(List<KeySample> keys, int offset, boolean afterId) {
    List<PartValue> tags = BinaryIdWidth.tagsAt(keys, offset);
    boolean chosen =
        tags.stream().allMatch(tag -> KeyReader.isMnemonic(tag.firstByte()))
            || (tags.size() <= BinaryTagSearch.FEW && afterId && !areLengths(tags));
    return chosen && PartValue.decideLayout(tags, KeySample::left);
  }

  /**
   * Whether the values only count the bytes after them, as a length prefix or the type code of an
   * integer does. Those decide how long a key is too, but are not tags.
   */
  private static boolean areLengths(List<PartValue> tags) {
    return tags.stream()
            .mapToInt(tag -> tag.samples.get(0).left() - tag.firstByte())
            .distinct()
            .count()
        == 1;
  }

  /**
   * Moves the offset back over a mark that all keys have before the name, such as the underscore of
   * _r and _i.
   */
  private static int withSteadyMarks(List<KeySample> keys, int offset) {
    int before = keys.get(0).byteAt(offset - 1);
    return offset > 1 && KeyReader.isMnemonic(before) && nearlyAllHave(keys, offset - 1, before)
        ? offset - 1
        : offset;
  }
}
