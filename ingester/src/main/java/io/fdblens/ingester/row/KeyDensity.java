package io.fdblens.ingester.row;

import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;

/**
 * Tells when there are so many key accesses that they need summaries of 10 s. With fewer, the views
 * rank a short window's keys from the raw rows, which is exact and takes no more disk. Each row
 * stores the decision that was made for it, so nothing here needs to survive a restart.
 */
final class KeyDensity {
  /** Accesses in 10 s. Fifteen minutes of them take ClickHouse about a second to rank. */
  private static final long DENSE = 10_000;

  private static final long TICK_MICROS = 10_000_000;
  private static final int REMEMBERED_TICKS = 64;

  private final Long2LongLinkedOpenHashMap byTick = new Long2LongLinkedOpenHashMap();

  /** Counts an attempt's accesses, and returns whether its 10 s or those before are dense. */
  boolean add(long startMicros, long accesses) {
    long tick = startMicros / TICK_MICROS;
    long total = byTick.addTo(tick, accesses) + accesses;
    if (byTick.size() > REMEMBERED_TICKS) {
      byTick.removeFirstLong();
    }
    return total > DENSE || byTick.get(tick - 1) > DENSE;
  }
}
