package io.fdblens.ingester.blame;

import io.fdblens.ingester.source.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attempt that failed with 1020, and the best case so far for what it lost to. */
final class Loser {
  /** No transaction commits later than this after its read version. */
  static final long LIFETIME = 5_000_000;

  /** The most written first, then a range before a single key, then the least read. */
  private static final Comparator<ReadRange> LIKELIEST =
      Comparator.<ReadRange>comparingLong(range -> -range.writes)
          .thenComparing(range -> range.end.isEmpty())
          .thenComparingInt(range -> range.readers)
          .thenComparing(ReadRange.BY_KEYS);

  /** Times are Unix microseconds by the client's clock. */
  record Commit(Bytes id, int shape, long version, long sentAt, long latency) {}

  final long readVersion;
  final long failedAt;
  final ReadRange[] reads;
  final char[] labels;
  private final long elapsed;

  @Nullable Commit winner;
  private @Nullable ReadRange lostOn;

  Loser(long readVersion, long start, long elapsed, int reads) {
    this.readVersion = readVersion;
    this.failedAt = start + elapsed;
    this.elapsed = elapsed;
    this.reads = new ReadRange[reads];
    this.labels = new char[reads];
  }

  /** The commit is the first to write into the range after the read version. */
  void overwritten(ReadRange range, Commit commit) {
    boolean earliest =
        winner == null
            || lostOn == null
            || (commit.version() == winner.version() && range.begin.compareTo(lostOn.begin) < 0);
    if (earliest && cameInTime(commit)) {
      winner = commit;
      lostOn = range;
    }
  }

  /**
   * A failed commit has no version, so the winner must have come no later than it by versions or,
   * since an idle cluster hands out old read versions, by the clients' clocks. The winner's latency
   * stands in for the loser's, which is not recorded.
   */
  private boolean cameInTime(Commit commit) {
    long distance = commit.version() - readVersion;
    return readVersion > 0
        && distance <= LIFETIME
        && (distance <= elapsed + commit.latency()
            || commit.sentAt() <= failedAt + commit.latency());
  }

  /** The index of the read to blame, or -1 if it has none. */
  int blamed() {
    List<ReadRange> all = Arrays.asList(reads);
    if (lostOn != null) {
      return all.lastIndexOf(lostOn);
    }
    return all.isEmpty() ? -1 : all.indexOf(Collections.min(all, LIKELIEST));
  }
}
