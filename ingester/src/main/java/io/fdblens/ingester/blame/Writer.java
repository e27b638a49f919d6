package io.fdblens.ingester.blame;

import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;

/**
 * An attempt that sent writes. Its version is 0 if they failed. Times are by its client's clock.
 */
public final class Writer {
  public final Bytes id;
  public final Dimensions dimensions;
  final long version;
  final long sentAt;
  final long latency;

  /** Read with {@link PackedRanges}. */
  final Bytes writes;

  /** Whether each of its writes is of one key. */
  final boolean onlySingleKeys;

  /** Reads what {@link #pack} wrote. */
  Writer(Dimensions dimensions, ByteBuffer in) {
    this.dimensions = dimensions;
    id = PackedLog.getBytes(in);
    version = in.getLong();
    sentAt = in.getLong();
    latency = in.getLong();
    writes = PackedLog.getBytes(in);
    onlySingleKeys = in.getLong() == 0;
  }

  static void pack(AttemptRow row, PackedLog out) {
    Operation commit = row.commit();
    out.startEntry(row.dimensions());
    out.putBytes(row.id());
    out.putLong(row.outcome().commitVersion());
    out.putLong(row.commitTime());
    out.putLong(commit == null ? 0 : commit.latency());
    long endBytes = 0;
    out.startRanges();
    for (Write write : row.mutations()) {
      // The cluster adds the conflict range of a versionstamped key, so no record has it.
      if (write.isRange() || write.type() == MutationType.SET_VERSIONSTAMPED_KEY) {
        out.putRange(write);
        endBytes += write.end().length();
      }
    }
    for (Keys range : row.otherWrites()) {
      out.putRange(range);
      endBytes += range.end().length();
    }
    out.endRanges();
    out.putLong(endBytes);
  }

  /** In order of commit. Failed writes come first, and their order makes no difference. */
  static int compare(Writer one, Writer other) {
    int order = Long.compare(one.version, other.version);
    return order != 0 || one.version == 0 ? order : one.id.compareTo(other.id);
  }
}
