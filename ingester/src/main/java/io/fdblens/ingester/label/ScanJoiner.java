package io.fdblens.ingester.label;

import io.fdblens.ingester.decode.Event;
import java.util.Arrays;

/**
 * Joins the fetches of one attempt's range reads. A later fetch starts once the last has returned
 * rows, and has the same end and a later begin, or in a reverse scan the same begin and an earlier
 * end.
 */
public final class ScanJoiner {
  private static final int MAX_OPEN = 8;

  /**
   * In bytes. Reads through key selectors are all logged as reaching an end of the key space, so
   * they can look like the fetches of one scan. But each returns a single row.
   */
  private static final int LARGER_THAN_ONE_ROW = 1000;

  private static final double CLOCK_TOLERANCE = 1e-5;

  private final Event[] last = new Event[MAX_OPEN];
  private final int[] first = new int[MAX_OPEN];
  private int started;

  void clear() {
    Arrays.fill(last, 0, Math.min(started, MAX_OPEN), null);
    started = 0;
  }

  /** The index of the first fetch of the scan that this range read belongs to. */
  public int firstFetch(Event fetch, int index) {
    for (int i = Math.min(started, MAX_OPEN) - 1; i >= 0; i--) {
      if (continues(last[i], fetch)) {
        last[i] = fetch;
        return first[i];
      }
    }
    last[started % MAX_OPEN] = fetch;
    first[started++ % MAX_OPEN] = index;
    return index;
  }

  private static boolean continues(Event earlier, Event later) {
    if (earlier.size() == 0
        || later.start() + CLOCK_TOLERANCE < earlier.start() + earlier.latency()) {
      return false;
    }
    boolean large = earlier.size() >= LARGER_THAN_ONE_ROW;
    if (later.end().equals(earlier.end())) {
      return later.key().compareTo(earlier.key()) > 0
          && (large || !AccessedKey.isOpen(later.end()));
    }
    return later.key().equals(earlier.key())
        && later.end().compareTo(earlier.end()) < 0
        && (large || !AccessedKey.isOpen(later.key()));
  }
}
