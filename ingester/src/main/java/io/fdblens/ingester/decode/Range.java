package io.fdblens.ingester.decode;

import io.fdblens.ingester.source.Bytes;

/** The keys from begin up to end. An empty end stands for the single key at begin. */
public record Range(Bytes begin, Bytes end) {
  /** Recognises a single key both in its short form, which is its end alone, and written out. */
  static Range of(Bytes first, Bytes second) {
    if (second.isEmpty()) {
      return new Range(first.slice(0, Math.max(0, first.length() - 1)), Bytes.EMPTY);
    }
    boolean single =
        second.length() == first.length() + 1
            && second.at(first.length()) == 0
            && second.startsWith(first);
    return new Range(first, single ? Bytes.EMPTY : second);
  }

  public boolean single() {
    return end.isEmpty();
  }
}
