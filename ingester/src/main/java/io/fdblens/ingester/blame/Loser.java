package io.fdblens.ingester.blame;

import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;

/** An attempt that failed with 1020. Times are microseconds, by its client's clock. */
public final class Loser {
  /** No transaction commits later than this after its read version. */
  static final long LIFETIME = 5_000_000;

  /** Further read ranges are never blamed, which bounds the memory that one loser takes. */
  private static final int MAX_RANGES = 100_000;

  /** Enough of its writes to tell the kind of contention. */
  private static final int MAX_WRITES = 256;

  public final Bytes id;
  public final Bytes debugId;
  public final Dimensions dimensions;
  public final long start;
  public final long failedAt;
  public final long duration;
  final long readVersion;

  // These are read with PackedRanges.
  final Bytes reads;
  final Bytes sets;
  final Bytes clears;

  /** Reads what {@link #pack} wrote. */
  Loser(Dimensions dimensions, ByteBuffer in) {
    this.dimensions = dimensions;
    id = PackedLog.getBytes(in);
    debugId = PackedLog.getBytes(in);
    start = in.getLong();
    failedAt = in.getLong();
    duration = in.getLong();
    readVersion = in.getLong();
    reads = PackedLog.getBytes(in);
    sets = PackedLog.getBytes(in);
    clears = PackedLog.getBytes(in);
  }

  /** Returns the number of read ranges that it kept. */
  static int pack(AttemptRow row, PackedLog out) {
    out.startEntry(row.dimensions());
    out.putBytes(row.id());
    out.putBytes(row.debugId());
    out.putLong(row.start());
    out.putLong(row.commitTime());
    out.putLong(row.totals().duration());
    out.putLong(row.outcome().readVersion());
    int reads = packReads(row, out);
    packWrites(row, false, out);
    packWrites(row, true, out);
    return reads;
  }

  private static int packReads(AttemptRow row, PackedLog out) {
    int count = 0;
    out.startRanges();
    for (Operation operation : row.operations()) {
      if (operation.isRange() && count++ < MAX_RANGES) {
        out.putRange(operation);
      }
    }
    for (Keys range : row.otherReads()) {
      if (count++ < MAX_RANGES) {
        out.putRange(range);
      }
    }
    out.endRanges();
    return Math.min(count, MAX_RANGES);
  }

  private static void packWrites(AttemptRow row, boolean clears, PackedLog out) {
    int count = 0;
    out.startRanges();
    for (Write write : row.mutations()) {
      if ((write.type() == MutationType.CLEAR) == clears && count++ < MAX_WRITES) {
        out.putRange(write);
      }
    }
    out.endRanges();
  }

  /**
   * Whether a commit, which came after this attempt's read version, can also have come before its
   * failed commit. A failed commit has no version, so one is estimated from the read version and
   * the time that passed. An idle cluster hands out old read versions, so the clients' clocks are
   * accepted as evidence too. A failed commit's latency is not recorded, and the other commit's is
   * used instead.
   */
  boolean canLoseTo(Writer commit) {
    long distance = commit.version - readVersion;
    return readVersion > 0
        && distance <= LIFETIME
        && (distance <= failedAt - start + commit.latency
            || commit.sentAt <= failedAt + commit.latency);
  }
}
