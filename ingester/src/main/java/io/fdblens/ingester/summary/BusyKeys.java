package io.fdblens.ingester.summary;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.Set;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.LongsSketch;
import org.jspecify.annotations.Nullable;

/**
 * Tells which keys of a period deserve rows of their own, as its batches arrive: those with 0.2% of
 * its accesses so far, or 1% of a batch's bytes. Keys are known by their hashes. Counts come from a
 * Misra-Gries sketch, which is never low by more than 0.05% of the accesses.
 *
 * <p>Losing it in a restart changes only which of the light keys are pooled.
 */
final class BusyKeys {
  private static final int ONE_IN = 500;
  private static final int BYTES_ONE_IN = 100;
  private static final int SKETCH_SLOTS = 8192;

  /** Smaller accesses cannot add up to much of the bytes without being many. */
  private static final int LARGE_ACCESS = 256;

  private static final int MOST_BYTES_IGNORED = 10_000;

  private final LongsSketch counts = new LongsSketch(SKETCH_SLOTS);
  private final LongSet busyBefore;

  /**
   * The least count of a busy key. Without it, every key would be busy at the start of a period,
   * when 0.2% of the accesses is less than one.
   */
  private final long fewest;

  private final Long2LongMap batchBytes = new Long2LongOpenHashMap();
  private long allBatchBytes;

  /** The groups of light keys that have pools of their own, in every batch of the period. */
  final Set<KeyRows.Group> groups = new HashSet<>();

  BusyKeys(@Nullable BusyKeys previous) {
    busyBefore = previous == null ? new LongOpenHashSet() : previous.stillBusy();
    fewest = previous == null ? 1 : Math.min(3, 1 + previous.accesses() / ONE_IN);
  }

  /**
   * Returns whether the key seems new to the period. Count a whole batch before asking about it.
   */
  boolean count(long key, long bytes) {
    int known = counts.getNumActiveItems();
    counts.update(key);
    allBatchBytes += bytes;
    if (bytes >= LARGE_ACCESS) {
      batchBytes.mergeLong(key, bytes, Long::sum);
    }
    return counts.getNumActiveItems() != known;
  }

  /** The keys that are busy, now that the batch is counted. */
  LongSet endBatch() {
    long least = Math.max(fewest, leastBusyCount());
    LongSet found = frequent(least);
    found.addAll(busyBefore);
    batchBytes.forEach(
        (key, bytes) -> {
          if (bytes * BYTES_ONE_IN >= allBatchBytes && bytes > MOST_BYTES_IGNORED) {
            found.add(key);
          }
        });
    batchBytes.clear();
    allBatchBytes = 0;
    return found;
  }

  long accesses() {
    return counts.getStreamLength();
  }

  private long leastBusyCount() {
    return (accesses() + ONE_IN - 1) / ONE_IN;
  }

  private LongSet stillBusy() {
    return frequent(Math.max(2, leastBusyCount()));
  }

  private LongSet frequent(long least) {
    LongSet keys = new LongOpenHashSet();
    for (LongsSketch.Row row : counts.getFrequentItems(least, ErrorType.NO_FALSE_NEGATIVES)) {
      keys.add(row.getItem());
    }
    return keys;
  }
}
