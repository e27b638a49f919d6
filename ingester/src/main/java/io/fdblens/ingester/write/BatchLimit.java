package io.fdblens.ingester.write;

import io.fdblens.ingester.source.Bytes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How large a batch may be. It starts at what memory allows, and shrinks for the life of the
 * process each time a proxy refuses a request as too large.
 */
public final class BatchLimit {
  private static final long LARGEST = 16_000_000;
  private static final long SMALLEST = 16_000;

  private final Set<Bytes> refusedAttempts = ConcurrentHashMap.newKeySet();
  private volatile long bytes = LARGEST;
  private volatile int changes;

  /** The size of either insert, before compression, at which a batch ends. */
  public long bytes() {
    return bytes;
  }

  /** Whether no request can carry this attempt, so that it must be counted as lost. */
  public boolean refuses(Bytes attemptId) {
    return !refusedAttempts.isEmpty() && refusedAttempts.contains(attemptId);
  }

  /**
   * Counts the refusals that led to a smaller limit or to a dropped attempt. While it grows, a
   * retry may succeed.
   */
  public int changes() {
    return changes;
  }

  synchronized void shrinkBelow(long refusedBytes) {
    if (bytes > SMALLEST) {
      bytes = Math.max(SMALLEST, Math.min(bytes, refusedBytes) / 2);
      changes++;
    }
  }

  /** If one attempt is nearly all of a refused batch, a smaller batch would not help. */
  synchronized void refused(Batch batch) {
    long size = batch.rows().size();
    if (batch.largest().bytes() > 0.95 * size) {
      refusedAttempts.add(batch.largest().id());
      changes++;
    } else {
      shrinkBelow(size);
    }
  }
}
