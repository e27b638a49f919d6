package io.fdblens.ingester.blame;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One loser during a search: its read ranges, and the earliest commit so far that overwrote one.
 */
final class LoserSearch {
  /**
   * Which range to blame if no winner was sampled: the one written most often. On a tie, a range
   * comes before a single key, and then the one that the fewest losers read.
   */
  private static final Comparator<ReadRange> LIKELIEST =
      Comparator.<ReadRange>comparingLong(range -> -range.writes)
          .thenComparing(range -> range.end.isEmpty())
          .thenComparingInt(range -> range.readers)
          .thenComparing(ReadRange.BY_KEYS);

  private static final ConflictRange NOTHING =
      new ConflictRange(0, Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY);

  final Loser loser;
  private final ReadIndex index;
  private final List<ReadRange> reads = new ArrayList<>();
  private @Nullable Writer winner;
  private @Nullable ReadRange lostOn;

  LoserSearch(Loser loser, ReadIndex index) {
    this.loser = loser;
    this.index = index;
    for (PackedRanges read = new PackedRanges(loser.reads); read.next(); ) {
      reads.add(index.add(read));
    }
  }

  /** The commits that follow come after the loser's read version. */
  void watch() {
    for (ReadRange range : reads) {
      index.await(range, this);
    }
  }

  /** The commit is the first to write into the range after the read version. */
  void overwritten(ReadRange range, Writer commit) {
    boolean earliest =
        winner == null
            || lostOn == null
            || (commit.version == winner.version && range.begin.compareTo(lostOn.begin) < 0);
    if (earliest && loser.canLoseTo(commit)) {
      winner = commit;
      lostOn = range;
    }
  }

  BlamedConflict result() {
    if (reads.isEmpty()) {
      return new BlamedConflict(loser, NOTHING, null);
    }
    ReadRange blamed = lostOn == null ? Collections.min(reads, LIKELIEST) : lostOn;
    PackedRanges read = new PackedRanges(loser.reads);
    for (int i = reads.indexOf(blamed); i >= 0; i--) {
      read.next();
    }
    return new BlamedConflict(loser, read.withEnd(blamed.fullEnd()), winner);
  }
}
