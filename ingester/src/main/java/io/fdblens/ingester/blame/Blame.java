package io.fdblens.ingester.blame;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.row.AttemptRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds the recent batches' losers and writers, and blames each batch's losers once their winners
 * have had time to arrive. When memory runs short it waits less, and looks back less far.
 */
public final class Blame {
  /** Three flush intervals. */
  private static final long DELAY = 30 * VERSIONS_PER_SECOND;

  /** A loser's record can come late too: Go queues one only when it collects the transaction. */
  private static final long LOOK_BACK = 180 * VERSIONS_PER_SECOND;

  private static final long MAX_WAITING_BYTES = 32_000_000;
  private static final long MAX_LOOK_BACK_BYTES = 16_000_000;

  /** About what the objects of a loser or a writer take. */
  private static final int OVERHEAD = 150;

  /** For the objects of a read range during a search, which losers of one range share. */
  private static final long RANGE_OVERHEAD = 40;

  /** The order in which a batch's rows are read back. */
  private static final Comparator<Loser> STORED_ORDER =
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

  private record Batch(Mark end, List<Loser> losers, List<Writer> writers, long bytes) {}

  private final Deque<Batch> blamed = new ArrayDeque<>();
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private List<Loser> losers = new ArrayList<>();
  private List<Writer> writers = new ArrayList<>();
  private long bytes;
  private Progress progress;

  public Blame(Progress progress) {
    this.progress = progress;
  }

  /** Adds to the batch under way. */
  public void add(AttemptRow row) {
    if (row.outcome().error() == Event.NOT_COMMITTED) {
      Loser loser = new Loser(row);
      losers.add(loser);
      bytes += OVERHEAD + loser.packedBytes() + RANGE_OVERHEAD * loser.rangeCount;
    }
    if (!row.mutations().isEmpty() || !row.otherWrites().isEmpty()) {
      Writer writer = new Writer(row);
      writers.add(writer);
      bytes += OVERHEAD + writer.ranges.length;
    }
  }

  /** Whether a search for the batch under way would take too much memory if it grew. */
  public boolean isFull() {
    return bytes >= MAX_WAITING_BYTES / 2;
  }

  public void endBatch(Mark end) {
    if (!losers.isEmpty() || !writers.isEmpty()) {
      losers.sort(STORED_ORDER);
      Batch batch = new Batch(end, losers, writers, bytes);
      if (end.batch() <= progress.through()) {
        retire(batch);
      } else {
        waiting.add(batch);
      }
      losers = new ArrayList<>();
      writers = new ArrayList<>();
      bytes = 0;
    }
  }

  /** Whether {@link #verdicts} has any. If no more records are to come for now, nothing waits. */
  public boolean hasVerdicts(Mark now, boolean last) {
    while (isDue(now, last) && waiting.getFirst().losers().isEmpty()) {
      retire(waiting.removeFirst());
    }
    return isDue(now, last);
  }

  /** Blames the losers that are due, up to a number. */
  public List<Verdict> verdicts(Mark now, boolean last, int most) {
    List<Verdict> verdicts = new ArrayList<>();
    while (verdicts.size() < most && hasVerdicts(now, last)) {
      Batch batch = waiting.getFirst();
      int from = Math.min(progress.ofNext(), batch.losers().size());
      int to = Math.min(batch.losers().size(), from + most - verdicts.size());
      verdicts.addAll(blame(batch).subList(from, to));
      progress = new Progress(progress.writersAfter(), progress.through(), to);
      if (to == batch.losers().size()) {
        retire(waiting.removeFirst());
      }
    }
    return verdicts;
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

  private List<Verdict> blame(Batch batch) {
    List<Batch> held =
        Stream.concat(blamed.stream(), waiting.stream())
            .filter(other -> other.end().databaseId().equals(batch.end().databaseId()))
            .toList();
    return WinnerSearch.blame(
        batch.losers(),
        held.stream()
            .filter(other -> !other.end().equals(batch.end()))
            .flatMap(other -> other.losers().stream()),
        held.stream().flatMap(other -> other.writers().stream()));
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
