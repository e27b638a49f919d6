package io.fdblens.ingester.write;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import java.util.ArrayList;
import java.util.List;

/**
 * Schedules the work that spans batches. Conflicts are blamed once their winners have had time to
 * arrive, and keys are sealed into their rollup once there are enough to tell the heavy ones.
 *
 * @param marks recent batches that hold attempts, about 10 s apart, oldest first
 * @param forgotten winners are sought in the batches after this one
 * @param blamed conflicts have been blamed up to this batch
 * @param sealed keys are in their rollup up to this batch
 * @param unsealedSince the version at which the first unsealed batch ended
 */
public record Settling(
    List<Mark> marks, long forgotten, long blamed, long sealed, long unsealedSince, long unsealed) {
  /** Three flush intervals. */
  public static final long DELAY = 30 * VERSIONS_PER_SECOND;

  private static final long SPACING = 10 * VERSIONS_PER_SECOND;

  /** A loser's record can come late too: Go queues one only when it collects the transaction. */
  private static final long LOOK_BACK = 180 * VERSIONS_PER_SECOND;

  private static final long SEAL_AFTER = 300 * VERSIONS_PER_SECOND;
  private static final long SEAL_KEYS = 500_000;

  /** The version is the one that the buffer had been read up to. */
  public record Mark(long batch, long version) {}

  /** The batches after one and through another. */
  public record Span(long after, long through) {
    boolean isEmpty() {
      return through <= after;
    }
  }

  /** What one batch must do, and the schedule after it. */
  public record Step(Span blame, long winnersAfter, Span seal, Settling next) {
    /** For the batch that ends a database, whose versions mean nothing to the next. */
    public Step thenAfresh(long batch) {
      return new Step(blame, winnersAfter, seal, after(batch));
    }

    public boolean hasWork() {
      return !blame.isEmpty() || !seal.isEmpty();
    }
  }

  /** With nothing left to do before this batch. */
  public static Settling after(long batch) {
    return new Settling(List.of(), batch, batch, batch, 0, 0);
  }

  /** The keys are the batch's events and mutations. If it is the last for now, nothing waits. */
  public Step step(long batch, long version, long keys, boolean last) {
    List<Mark> kept = new ArrayList<>(marks);
    if (keys > 0) {
      int size = kept.size();
      if (size >= 2
          && kept.get(size - 1).batch() > blamed
          && kept.get(size - 1).version() - kept.get(size - 2).version() < SPACING) {
        kept.remove(size - 1);
      }
      kept.add(new Mark(batch, version));
    }

    long through = blamed;
    long blamedVersion = Long.MIN_VALUE + LOOK_BACK;
    for (Mark mark : kept) {
      if (last || version - mark.version() >= DELAY || mark.batch() <= blamed) {
        through = Math.max(through, mark.batch());
        blamedVersion = mark.version();
      }
    }
    long forget = forgotten;
    while (!kept.isEmpty() && kept.get(0).version() < blamedVersion - LOOK_BACK) {
      forget = kept.remove(0).batch();
    }

    long waiting = unsealed + keys;
    long since = unsealed == 0 ? version : unsealedSince;
    boolean seal = waiting > 0 && (last || waiting >= SEAL_KEYS || version - since >= SEAL_AFTER);
    long sealedNow = seal ? batch : sealed;
    return new Step(
        new Span(blamed, through),
        forgotten,
        new Span(sealed, sealedNow),
        new Settling(List.copyOf(kept), forget, through, sealedNow, since, seal ? 0 : waiting));
  }
}
