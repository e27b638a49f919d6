package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.KeySample.Extent;
import io.fdblens.ingester.source.Bytes;

/**
 * The bytes by which a key or a range is labelled: the key itself, the prefix that a range covers,
 * or else one bound of the range. One instance is reused.
 */
final class AccessedKey {
  Bytes key = Bytes.EMPTY;

  /** How much of the key counts. */
  int length;

  boolean isRange;

  /** Whether the key is a bound of a range, whose last zero byte may only mean "just after". */
  boolean bound;

  /** Whether the range is all the keys that start with these bytes. */
  boolean allWithin;

  /** An empty end stands for the single key at begin. */
  void set(Bytes begin, Bytes end) {
    isRange = !end.isEmpty();
    key = begin;
    length = begin.length();
    bound = isRange;
    allWithin = false;
    if (!isRange) {
      return;
    }
    int shared = begin.shared(end);
    boolean lastDiffers = shared == length - 1 && end.length() == length;
    if (lastDiffers && begin.at(shared) == 0 && end.at(shared) == 0xff) {
      // The tuple layer's range of a prefix.
      within(shared);
    } else if (shared == length && end.length() == length + 1 && end.at(shared) == 0xff) {
      within(shared);
    } else if (lastDiffers && end.at(shared) == begin.at(shared) + 1) {
      within(length);
    } else if (isOpen(begin) && !isOpen(end)) {
      // A key selector that looks back is logged as a read from the first key.
      key = end;
      length = end.length() - (end.at(end.length() - 1) == 0xff ? 1 : 0);
    }
  }

  Extent extent() {
    return bound ? Extent.BOUND : isRange ? Extent.PREFIX : Extent.WHOLE_KEY;
  }

  private void within(int prefix) {
    length = prefix;
    bound = false;
    allWithin = true;
  }

  /** Whether the bound is one end of the key space. */
  static boolean isOpen(Bytes bound) {
    return bound.isEmpty()
        || (bound.length() <= 2 && bound.at(0) == 0xff && bound.at(bound.length() - 1) == 0xff);
  }
}
