package io.fdblens.ingester.blame;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Blames one read range of each loser, by replaying the writers in order of commit version. A
 * loser's winner is the first sampled commit to write into one of its read ranges after its read
 * version. With no winner, the range that was written most is blamed.
 *
 * <p>Losers are taken in fixed periods of read versions, and writes are counted over a loser's
 * period. So a verdict does not depend on where batches happen to end.
 */
final class WinnerSearch {
  /** A winner commits within a lifetime of its own read version, and of its loser's. */
  private static final long MARGIN = Loser.LIFETIME;

  private static final long PERIOD = 2 * MARGIN;

  private final Map<Bytes, ReadIndex> tenants = new HashMap<>();

  private WinnerSearch() {}

  /**
   * The verdicts are in the losers' order.
   *
   * @param others the losers of the batches around theirs
   */
  static List<Verdict> blame(List<Loser> losers, Stream<Loser> others, Stream<Writer> writers) {
    Map<Long, List<Loser>> own = losers.stream().collect(groupingBy(WinnerSearch::period));
    Map<Long, List<Loser>> othersByPeriod =
        others
            .filter(loser -> own.containsKey(period(loser)))
            .collect(groupingBy(WinnerSearch::period));
    // Each group of writers reaches from the middle of one period to the middle of the next.
    Map<Long, List<Writer>> writersAtStart =
        writers.collect(groupingBy(writer -> (writer.readVersion + MARGIN) / PERIOD));
    Map<Loser, Verdict> verdicts = new HashMap<>(2 * losers.size());
    own.forEach(
        (period, ofPeriod) -> {
          List<Writer> near = new ArrayList<>(writersAtStart.getOrDefault(period, List.of()));
          near.addAll(writersAtStart.getOrDefault(period + 1, List.of()));
          near.sort(Writer::compare);
          new WinnerSearch()
              .search(ofPeriod, othersByPeriod.getOrDefault(period, List.of()), near)
              .forEach(one -> verdicts.put(one.loser, one.verdict()));
        });
    return losers.stream().map(verdicts::get).toList();
  }

  /** A loser with no read version is in a period that has no writers. */
  private static long period(Loser loser) {
    return loser.readVersion > 0 ? loser.readVersion / PERIOD : -2;
  }

  private List<Suspects> search(List<Loser> losers, List<Loser> others, List<Writer> writers) {
    List<Suspects> cases = new ArrayList<>(losers.size());
    for (Loser loser : losers) {
      ReadIndex index = tenants.computeIfAbsent(loser.dimensions.tenant(), t -> new ReadIndex());
      cases.add(new Suspects(loser, index));
    }
    others.forEach(this::countReads);
    writers.forEach(this::noteRanges);
    tenants.values().forEach(ReadIndex::build);
    Queue<Suspects> unwatched =
        cases.stream()
            .sorted(Comparator.comparingLong(one -> one.loser.readVersion))
            .collect(toCollection(ArrayDeque::new));
    for (Writer writer : writers) {
      while (!unwatched.isEmpty() && unwatched.peek().loser.readVersion < writer.version) {
        unwatched.remove().watch();
      }
      replay(writer);
    }
    tenants.values().forEach(ReadIndex::countWrites);
    return cases;
  }

  private void countReads(Loser other) {
    ReadIndex index = tenants.get(other.dimensions.tenant());
    for (PackedRanges in = new PackedRanges(other.ranges); index != null && in.hasNext(); ) {
      ConflictRange range = in.next();
      index.countReader(range.key(), range.end());
    }
  }

  private void noteRanges(Writer writer) {
    ReadIndex index = writer.onlySingleKeys ? null : tenants.get(writer.dimensions.tenant());
    if (index != null) {
      for (ConflictRange range : PackedRanges.unpack(writer.ranges)) {
        if (!range.end().isEmpty()) {
          index.noteWrittenRange(range.key(), range.end());
        }
      }
    }
  }

  private void replay(Writer writer) {
    ReadIndex index = tenants.get(writer.dimensions.tenant());
    for (PackedRanges in = new PackedRanges(writer.ranges); index != null && in.hasNext(); ) {
      ConflictRange range = in.next();
      index.write(range.key(), range.end(), writer.version > 0 ? writer : null);
    }
  }
}
