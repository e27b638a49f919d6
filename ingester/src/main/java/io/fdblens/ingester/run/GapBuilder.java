package io.fdblens.ingester.run;

import static io.fdblens.ingester.assemble.BufferTail.FLUSH_SECONDS;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.write.Gap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Turns the losses of one batch into gaps. Losses with the same reason that lie within one flush
 * interval of each other make one gap.
 */
final class GapBuilder {
  /** Commits that are closer together may be one client's single flush, and so show no pace. */
  private static final double SHORTEST_SPAN_SECONDS = 2;

  private final List<Loss> closed = new ArrayList<>();
  private final Map<Loss.Reason, Loss> open = new EnumMap<>(Loss.Reason.class);

  /** How many records this batch has read since its first trim, by the version of their flush. */
  private final NavigableMap<Long, Long> survivors = new TreeMap<>();

  void recordRead(long flushVersion) {
    if (open.containsKey(Loss.Reason.TRIMMED)) {
      survivors.merge(flushVersion, 1L, Long::sum);
    }
  }

  void add(Loss loss) {
    Loss last = open.put(loss.reason(), loss);
    if (last == null) {
      return;
    }
    if (Math.abs(Timestamps.since(last.toVersion(), loss.fromVersion())) > FLUSH_SECONDS) {
      closed.add(last);
      return;
    }
    open.put(
        loss.reason(),
        new Loss(
            loss.reason(),
            Math.min(last.fromVersion(), loss.fromVersion()),
            Math.max(last.toVersion(), loss.toVersion()),
            last.records() + loss.records(),
            last.detail()));
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  /** Returns the gaps and starts afresh. The buffer has been read up to the version. */
  List<Gap> drain(Timestamps timestamps, long throughVersion) {
    closed.addAll(open.values());
    List<Gap> gaps =
        closed.stream()
            .map(
                loss ->
                    loss.reason() == Loss.Reason.TRIMMED ? estimated(loss, throughVersion) : loss)
            .map(
                loss ->
                    gap(
                        loss,
                        timestamps.seconds(loss.fromVersion()),
                        timestamps.seconds(loss.toVersion())))
            .toList();
    closed.clear();
    open.clear();
    survivors.clear();
    return gaps;
  }

  /** Estimates how many records were trimmed, from the pace of those that follow the gap. */
  private Loss estimated(Loss loss, long throughVersion) {
    double seconds = Timestamps.since(loss.fromVersion(), loss.toVersion());
    double pace = recordsPerSecond(survivors.tailMap(loss.toVersion(), true), throughVersion);
    long records = (long) Math.ceil(Math.max(0, seconds * pace));
    return new Loss(loss.reason(), loss.fromVersion(), loss.toVersion(), records, loss.detail());
  }

  /**
   * Returns 0 if too little was read to tell. The first flush is left out where possible, since the
   * trim may have removed part of it.
   */
  private static double recordsPerSecond(NavigableMap<Long, Long> flushes, long throughVersion) {
    if (flushes.isEmpty()) {
      return 0;
    }
    long first = flushes.firstKey();
    long all = flushes.values().stream().mapToLong(Long::longValue).sum();
    double span = Timestamps.since(first, flushes.lastKey());
    if (span >= SHORTEST_SPAN_SECONDS) {
      return (all - flushes.firstEntry().getValue()) / span;
    }
    boolean lastFlushIsWhole = throughVersion > flushes.lastKey();
    return lastFlushIsWhole ? (double) all / FLUSH_SECONDS : 0;
  }

  /**
   * Makes a gap from the times of the first and last flush that may be lost. It starts one interval
   * earlier, since a flush holds the attempts before it. It ends a second later, since the cluster
   * keeps time in whole seconds.
   */
  static Gap gap(Loss loss, double from, double to) {
    return new Gap(
        Math.max(0, from - FLUSH_SECONDS),
        to + 1,
        loss.reason().label(),
        loss.records(),
        loss.reason().counted(),
        loss.fromVersion(),
        loss.toVersion(),
        loss.detail());
  }
}
