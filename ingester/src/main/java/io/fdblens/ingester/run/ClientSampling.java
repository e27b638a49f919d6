package io.fdblens.ingester.run;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.SystemKeys;
import java.util.List;

/**
 * Notices clients that sample at a rate of their own: records arrive while the cluster's rate is
 * not set.
 */
final class ClientSampling {
  static final String MESSAGE =
      "the cluster's rate is not set, yet clients with the knob csi_sampling_probability write records; their rate is unknown, so set sampleRate to get estimates";

  /** Records that were sampled at the last rate can come this long after it was unset. */
  private static final double LATE_SECONDS = 30;

  private static final double MEMORY_SECONDS = 300;

  private long newestFlush;
  private long polledVersion;

  void polled(Poll poll) {
    List<KeyValue> rows = poll.page().rows();
    List<ProfilingSettings.Change> changes = poll.settings().history();
    polledVersion = poll.version();
    if (poll.settings().rateIsSet()) {
      newestFlush = 0;
    } else if (!rows.isEmpty()) {
      long flush = SystemKeys.flushVersion(rows.get(rows.size() - 1).getKey());
      if (changes.isEmpty()
          || Timestamps.since(changes.get(changes.size() - 1).version(), flush) > LATE_SECONDS) {
        newestFlush = flush;
      }
    }
  }

  boolean isGoingOn() {
    return newestFlush > 0 && Timestamps.since(newestFlush, polledVersion) < MEMORY_SECONDS;
  }
}
