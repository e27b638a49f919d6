package io.fdblens.ingester.decode;

import io.fdblens.ingester.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One operation of an attempt. Fields that its type lacks are zero or empty.
 *
 * @param start Unix seconds on the client's clock
 * @param size the bytes read, or the client's figure for the bytes committed
 * @param key the key read, or where the range that was read begins
 */
public record Event(
    EventType type,
    double start,
    Bytes datacenter,
    @Nullable Bytes tenant,
    double latency,
    int error,
    int size,
    Bytes key,
    Bytes end,
    int priority,
    long readVersion,
    @Nullable Commit commit) {
  /** The error of a commit that lost a conflict. */
  public static final int NOT_COMMITTED = 1020;

  public Event with(Bytes otherKey, Bytes otherEnd, @Nullable Commit otherCommit) {
    return new Event(
        type,
        start,
        datacenter,
        tenant,
        latency,
        error,
        size,
        otherKey,
        otherEnd,
        priority,
        readVersion,
        otherCommit);
  }
}
