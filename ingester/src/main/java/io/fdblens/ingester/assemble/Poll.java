package io.fdblens.ingester.assemble;

import static io.fdblens.ingester.source.SystemKeys.BUFFER;
import static io.fdblens.ingester.source.SystemKeys.BUFFER_END;

import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.KeySpace.Page;
import io.fdblens.ingester.source.KeySpace.Snapshot;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.SystemKeys;
import org.jspecify.annotations.Nullable;

/** The next page of the buffer, and the buffer's state at the same version. */
public record Poll(long version, ProfilingSettings settings, @Nullable Bytes oldest, Page page) {
  /** The buffer's state, with no rows. */
  public static Poll peek(Snapshot snapshot) {
    return read(snapshot, BUFFER_END, BUFFER_END, 1);
  }

  static Poll read(Snapshot snapshot, byte[] from, byte[] end, int maxBytes) {
    byte[] oldest = snapshot.firstKey(BUFFER, BUFFER_END);
    return new Poll(
        snapshot.version(),
        ProfilingSettings.read(snapshot),
        oldest == null ? null : Bytes.of(oldest),
        snapshot.range(from, end, Integer.MAX_VALUE, maxBytes));
  }

  /** The version of the oldest flush in the buffer, or the poll's own if it is empty. */
  public long oldestVersion() {
    return oldest == null ? version : SystemKeys.flushVersion(oldest.toArray());
  }
}
