package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.ProfilingSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far an ingester is behind the end of the buffer, and how many seconds the buffer holds. */
final class Backlog {
  private final boolean live;
  private @Nullable ProfilingSettings settings;
  private long polledVersion;
  private long polledAt;
  private long oldestVersion;
  private long throughVersion;

  Backlog(boolean live) {
    this.live = live;
  }

  void polled(Poll poll) {
    settings = poll.settings();
    polledVersion = poll.version();
    polledAt = System.nanoTime();
    oldestVersion = poll.oldestVersion();
  }

  /** Every record that clients flushed before this version is stored. */
  void storedThrough(long version) {
    throughVersion = version;
  }

  Optional<ProfilingSettings> settings() {
    return Optional.ofNullable(settings);
  }

  long throughVersion() {
    return throughVersion;
  }

  double lagSeconds() {
    if (settings == null) {
      return 0;
    }
    double sincePoll = live ? (System.nanoTime() - polledAt) / 1e9 : 0;
    long from = throughVersion == 0 ? oldestVersion : throughVersion;
    return Math.max(0, Timestamps.since(from, polledVersion)) + sincePoll;
  }

  /** How fast clients write: the size of the buffer, divided by the age of its oldest record. */
  double bytesPerSecond() {
    double filledIn =
        Math.max(BufferTail.FLUSH_SECONDS, Timestamps.since(oldestVersion, polledVersion));
    return settings == null ? 0 : settings.bufferBytes() / filledIn;
  }

  /** How long the buffer takes to reach its limit at that pace, or NaN if it never does. */
  double spanSeconds() {
    return !live || settings == null || settings.sizeLimit() < 0 || settings.bufferBytes() <= 0
        ? Double.NaN
        : settings.sizeLimit() / bytesPerSecond();
  }
}
