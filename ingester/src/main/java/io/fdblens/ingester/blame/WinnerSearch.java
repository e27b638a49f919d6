package io.fdblens.ingester.blame;

import static java.util.stream.Collectors.toCollection;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Blames one read range of each loser, by replaying the writers in order of commit version. A
 * loser's winner is the first sampled commit to write into one of its read ranges after its read
 * version. With no winner, the range that was written most is blamed.
 */
final class WinnerSearch {
  private WinnerSearch() {}

  /** The verdicts are in the losers' order. */
  static List<Verdict> blame(List<Loser> losers, Stream<Writer> writers) {
    Map<Bytes, ReadIndex> tenants = new HashMap<>();
    List<Suspects> cases =
        losers.stream()
            .map(
                loser ->
                    new Suspects(
                        loser,
                        tenants.computeIfAbsent(loser.dimensions.tenant(), t -> new ReadIndex())))
            .toList();
    List<Writer> candidates = near(losers, writers);
    for (Writer writer : candidates) {
      ReadIndex index = writer.onlySingleKeys ? null : tenants.get(writer.dimensions.tenant());
      if (index != null) {
        noteRanges(writer, index);
      }
    }
    tenants.values().forEach(ReadIndex::build);
    Queue<Suspects> unwatched =
        cases.stream()
            .sorted(Comparator.comparingLong(one -> one.loser.readVersion))
            .collect(toCollection(ArrayDeque::new));
    for (Writer writer : candidates) {
      while (!unwatched.isEmpty() && unwatched.peek().loser.readVersion < writer.version) {
        unwatched.remove().watch();
      }
      ReadIndex index = tenants.get(writer.dimensions.tenant());
      if (index != null) {
        replay(writer, index);
      }
    }
    tenants.values().forEach(ReadIndex::countWrites);
    return cases.stream().map(Suspects::verdict).toList();
  }

  private static void noteRanges(Writer writer, ReadIndex index) {
    for (ConflictRange range : PackedRanges.unpack(writer.ranges)) {
      if (!range.end().isEmpty()) {
        index.noteWrittenRange(range.key(), range.end());
      }
    }
  }

  private static void replay(Writer writer, ReadIndex index) {
    for (PackedRanges in = new PackedRanges(writer.ranges); in.hasNext(); ) {
      ConflictRange range = in.next();
      index.write(range.key(), range.end(), writer.version > 0 ? writer : null);
    }
  }

  /** A winner commits within a lifetime of its own read version, and of its loser's. */
  private static List<Writer> near(List<Loser> losers, Stream<Writer> writers) {
    LongSummaryStatistics read =
        losers.stream()
            .mapToLong(loser -> loser.readVersion)
            .filter(v -> v > 0)
            .summaryStatistics();
    return writers
        .filter(writer -> writer.readVersion >= read.getMin() - Loser.LIFETIME)
        .filter(writer -> writer.readVersion <= read.getMax() + Loser.LIFETIME)
        .sorted(Writer::compare)
        .toList();
  }
}
