package io.fdblens.ingester.blame;

import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An attempt that sent writes. Its version is 0 if they failed. Times are by its client's clock.
 */
public final class Writer {
  private final byte[] id;
  public final Dimensions dimensions;
  final long readVersion;
  final long version;
  final long sentAt;
  final long latency;
  final byte[] ranges;

  /** Whether each of its writes is of one key. */
  final boolean onlySingleKeys;

  Writer(AttemptRow row) {
    List<Keys> written = new ArrayList<>(row.mutations().size());
    for (Write write : row.mutations()) {
      // The cluster adds the conflict range of a versionstamped key, so no record has it.
      if (write.isRange() || write.type() == MutationType.SET_VERSIONSTAMPED_KEY) {
        written.add(write);
      }
    }
    written.addAll(row.otherWrites());
    Operation commit = row.commit();
    this.id = row.id().toArray();
    this.dimensions = row.dimensions();
    this.readVersion = row.outcome().readVersion();
    this.version = row.outcome().commitVersion();
    this.sentAt = row.commitTime();
    this.latency = commit == null ? 0 : commit.latency();
    this.ranges = PackedRanges.pack(written);
    boolean single = true;
    for (int i = 0; i < written.size(); i++) {
      single &= written.get(i).end().isEmpty();
    }
    this.onlySingleKeys = single;
  }

  public Bytes id() {
    return Bytes.of(id);
  }

  /** In order of commit. Failed writes come first, and their order makes no difference. */
  static int compare(Writer one, Writer other) {
    int order = Long.compare(one.version, other.version);
    return order != 0 || one.version == 0 ? order : Arrays.compareUnsigned(one.id, other.id);
  }
}
