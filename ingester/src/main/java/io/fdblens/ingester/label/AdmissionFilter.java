package io.fdblens.ingester.label;

import java.util.Arrays;

/**
 * Decides what may enter a full table, as the admission policy of TinyLFU does. It keeps
 * approximate, recent counts of how often each thing was turned away, and admits the busy ones.
 */
final class AdmissionFilter {
  private static final int SLOTS = 1 << 14;
  private static final int POPULAR = 12;

  private final byte[] counts = new byte[SLOTS];
  private int counted;

  /** Counts one more, and returns whether that makes it popular. */
  boolean admits(int hash) {
    if (++counted == SLOTS / 2) {
      Arrays.fill(counts, (byte) 0);
      counted = 0;
    }
    int slot = (hash * 0x9e3779b9) >>> 18;
    counts[slot] = (byte) Math.min(counts[slot] + 1, POPULAR);
    return counts[slot] == POPULAR;
  }
}
