package io.fdblens.ingester.blame;

import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;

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
  final int rangeCount;
  final byte[] ranges;
  final byte[] sets;
  final byte[] clears;

  Loser(AttemptRow row) {
    List<Keys> read = new ArrayList<>(row.operations().size());
    for (Operation operation : row.operations()) {
      if (operation.isRange()) {
        read.add(operation);
      }
    }
    read.addAll(row.otherReads());
    this.id = row.id().copy();
    this.debugId = row.debugId().copy();
    this.dimensions = row.dimensions();
    this.start = row.start();
    this.failedAt = row.commitTime();
    this.duration = row.totals().duration();
    this.readVersion = row.outcome().readVersion();
    this.rangeCount = Math.min(read.size(), MAX_RANGES);
    this.ranges = PackedRanges.pack(read.subList(0, rangeCount));
    this.sets = packWrites(row, false);
    this.clears = packWrites(row, true);
  }

  private static byte[] packWrites(AttemptRow row, boolean clears) {
    List<Keys> writes = new ArrayList<>();
    for (Write write : row.mutations()) {
      if ((write.type() == MutationType.CLEAR) == clears && writes.size() < MAX_WRITES) {
        writes.add(write);
      }
    }
    return PackedRanges.pack(writes);
  }

  int packedBytes() {
    return ranges.length + sets.length + clears.length;
  }

  /**
   * Whether a commit after the read version came before this one's. A failed commit has no version,
   * so that is judged by versions or, since an idle cluster hands out old read versions, by the
   * clients' clocks. The winner's latency stands in for the loser's, which is not recorded.
   */
  boolean canLoseTo(Writer commit) {
    long distance = commit.version - readVersion;
    return readVersion > 0
        && distance <= LIFETIME
        && (distance <= failedAt - start + commit.latency
            || commit.sentAt <= failedAt + commit.latency);
  }
}
