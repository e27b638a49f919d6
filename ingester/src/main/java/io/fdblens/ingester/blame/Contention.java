package io.fdblens.ingester.blame;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.util.List;

/**
 * What the loser was doing with the range that it lost on. Each kind has its own remedy. The codes
 * are stored, and {@code conflict_summary} names them.
 */
public enum Contention {
  /** It read one key, or all keys of one prefix, and wrote there. */
  UPDATE(1),
  /** It read up to the first item of a range, to take that item. */
  QUEUE(2),
  /** It read the last item of a range, to write one after it. */
  APPEND(3),
  /** It only read the key. */
  READ(4),
  /** It only read the range. */
  SCAN(5);

  public final int code;

  Contention(int code) {
    this.code = code;
  }

  /** The range has an end even if it is one key. A clear has one only if it is of several keys. */
  static Contention of(
      ConflictRange range, List<ConflictRange> losersSets, List<ConflictRange> losersClears) {
    boolean sets = false;
    for (ConflictRange set : losersSets) {
      sets |= isWithin(range, set);
    }
    boolean clears = false;
    boolean clearsRange = false;
    for (ConflictRange clear : losersClears) {
      boolean within = isWithin(range, clear);
      clears |= within;
      clearsRange |= within && !clear.end().isEmpty();
    }
    boolean oneKey = isKeyAfter(range.end(), range.key());
    if (!sets && !clears) {
      return oneKey ? READ : SCAN;
    }
    if (oneKey) {
      return UPDATE;
    }
    if (isWholePrefix(range)) {
      boolean takesItems = !sets && !clearsRange;
      return takesItems ? QUEUE : UPDATE;
    }
    // A read with a limit conflicts only as far as the last key that it returned, and a zero byte.
    if (!sets || range.end().at(range.end().length() - 1) == 0) {
      return QUEUE;
    }
    return reachesEndOfPrefix(range) ? APPEND : UPDATE;
  }

  /** A clear of a whole prefix can begin just before a read of it. */
  private static boolean isWithin(ConflictRange range, ConflictRange write) {
    return write.key().compareTo(range.end()) < 0
        && (write.key().compareTo(range.key()) >= 0 || write.end().compareTo(range.key()) > 0);
  }

  private static boolean reachesEndOfPrefix(ConflictRange range) {
    int last = range.end().length() - 1;
    return range.end().at(last) == 0xff
        || (range.key().shared(range.end()) == last && range.key().length() > last + 1);
  }

  private static boolean isKeyAfter(Bytes after, Bytes key) {
    return after.length() == key.length() + 1
        && after.startsWith(key)
        && after.at(key.length()) == 0;
  }

  /** The bounds are those of a tuple's range, or a prefix and the next prefix of its length. */
  private static boolean isWholePrefix(ConflictRange range) {
    Bytes begin = range.key();
    Bytes end = range.end();
    int last = end.length() - 1;
    if (begin.shared(end) != last) {
      return false;
    }
    return begin.length() == last
        || (begin.length() == last + 1
            && (begin.at(last) == 0 || begin.at(last) + 1 == end.at(last)));
  }
}
