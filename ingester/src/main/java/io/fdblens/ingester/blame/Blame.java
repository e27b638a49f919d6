package io.fdblens.ingester.blame;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import com.google.common.collect.Iterables;
import io.fdblens.ingester.row.AttemptRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Finds out what conflicts were lost to. A <em>loser</em> is an attempt that failed with a
 * conflict, and its <em>winner</em> is the commit that overwrote what it had read.
 *
 * <p>The winner's record may come from another client, which flushes at another time. So each
 * batch's losers wait for a while, and are then compared with the writers of the batches before and
 * after. When memory runs short, they wait less long and fewer earlier batches are kept.
 */
public final class Blame {
  /** How long losers wait: three of the intervals at which a client flushes. */
  private static final long DELAY = 30 * VERSIONS_PER_SECOND;

  /**
   * How long writers are kept. A loser's record can come late, because the Go binding queues it
   * only when the transaction is garbage collected.
   */
  private static final long LOOK_BACK = 180 * VERSIONS_PER_SECOND;

  private static final long MAX_WAITING_BYTES = 32_000_000;
  private static final long MAX_LOOK_BACK_BYTES = 16_000_000;

  /**
   * Within a period. It is the same when a batch is read back, so {@code ofNext} means the same.
   */
  private static final Comparator<Loser> FIXED_ORDER =
      Comparator.<Loser>comparingLong(loser -> loser.start).thenComparing(loser -> loser.id);

  /**
   * How far blame has come. With the rows of the batches after {@code writersAfter}, it restores
   * all that is held here.
   *
   * @param through the losers of the batches up to this one are blamed
   * @param ofNext how many losers of the next batch are blamed
   */
  public record Progress(long writersAfter, long through, int ofNext) {
    public static final Progress NONE = new Progress(0, 0, 0);
  }

  /** The end of a batch: the database and the version that its buffer had been read up to. */
  public record Mark(long batch, String databaseId, long version) {}

  private record Batch(Mark end, HeldBatch attempts) {
    long bytes() {
      return attempts.bytes();
    }
  }

  private final Deque<Batch> blamed = new ArrayDeque<>();
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private HeldBatch current = new HeldBatch();
  private Progress progress;

  public Blame(Progress progress) {
    this.progress = progress;
  }

  /** Adds to the batch under way. */
  public void add(AttemptRow row) {
    current.add(row);
  }

  /** Whether a search for the batch under way would take too much memory if it grew. */
  public boolean isFull() {
    return current.bytes() >= MAX_WAITING_BYTES / 2;
  }

  public void endBatch(Mark end) {
    if (current.bytes() > 0) {
      current.trim();
      Batch batch = new Batch(end, current);
      if (end.batch() <= progress.through()) {
        retire(batch);
      } else {
        waiting.add(batch);
      }
      current = new HeldBatch();
    }
  }

  /**
   * Whether some losers have waited long enough.
   *
   * @param last whether no more records will come, so that waiting is of no use
   */
  public boolean hasDueConflicts(Mark now, boolean last) {
    while (isDue(now, last) && waiting.getFirst().attempts().loserCount() == 0) {
      retire(waiting.removeFirst());
    }
    return isDue(now, last);
  }

  /** Blames the losers that are due, up to a number. */
  public List<BlamedConflict> blameDue(Mark now, boolean last, int most) {
    List<BlamedConflict> conflicts = new ArrayList<>();
    while (conflicts.size() < most && hasDueConflicts(now, last)) {
      Batch batch = waiting.getFirst();
      int losers = batch.attempts().loserCount();
      int from = Math.min(progress.ofNext(), losers);
      int to = Math.min(losers, from + most - conflicts.size());
      conflicts.addAll(blame(batch, from, to));
      progress = new Progress(progress.writersAfter(), progress.through(), to);
      if (to == losers) {
        retire(waiting.removeFirst());
      }
    }
    return conflicts;
  }

  public Progress progress() {
    return progress;
  }

  private boolean isDue(Mark now, boolean last) {
    Batch oldest = waiting.peekFirst();
    return oldest != null
        && (last
            || now.version() - oldest.end().version() >= DELAY
            || !now.databaseId().equals(oldest.end().databaseId())
            || waitingBytes() > MAX_WAITING_BYTES);
  }

  private long waitingBytes() {
    return waiting.stream().mapToLong(Batch::bytes).sum();
  }

  /** Blames the batch's losers from one index up to another, counting period by period. */
  private List<BlamedConflict> blame(Batch batch, int from, int to) {
    List<BlamedConflict> conflicts = new ArrayList<>();
    int first = 0;
    for (long period : batch.attempts().periodsWithLosers()) {
      int count = batch.attempts().loserCount(period);
      if (first < to && first + count > from) {
        conflicts.addAll(
            blame(batch, period, Math.max(0, from - first), Math.min(count, to - first)));
      }
      first += count;
    }
    return conflicts;
  }

  private List<BlamedConflict> blame(Batch batch, long period, int from, int to) {
    List<Loser> own = new ArrayList<>();
    batch.attempts().addLosersTo(own, period);
    if (to - from < own.size()) {
      own.sort(FIXED_ORDER);
    }
    List<Loser> others = new ArrayList<>(own.subList(0, from));
    others.addAll(own.subList(to, own.size()));
    List<Writer> writers = new ArrayList<>();
    for (Batch held : Iterables.concat(blamed, waiting)) {
      if (held.end().databaseId().equals(batch.end().databaseId())) {
        held.attempts().addWritersTo(writers, period);
        if (!held.end().equals(batch.end())) {
          held.attempts().addLosersTo(others, period);
        }
      }
    }
    return WinnerSearch.blame(own.subList(from, to), others, writers);
  }

  /** Keeps the batch for the losers to come, and lets older ones go. */
  private void retire(Batch batch) {
    blamed.add(batch);
    long writersAfter = progress.writersAfter();
    long held = blamed.stream().mapToLong(Batch::bytes).sum();
    while (blamed.size() > 1
        && (held > MAX_LOOK_BACK_BYTES
            || Math.abs(batch.end().version() - blamed.getFirst().end().version()) > LOOK_BACK)) {
      Batch dropped = blamed.removeFirst();
      held -= dropped.bytes();
      writersAfter = dropped.end().batch();
    }
    boolean isNew = batch.end().batch() > progress.through();
    progress =
        isNew
            ? new Progress(writersAfter, batch.end().batch(), 0)
            : new Progress(writersAfter, progress.through(), progress.ofNext());
  }
}
