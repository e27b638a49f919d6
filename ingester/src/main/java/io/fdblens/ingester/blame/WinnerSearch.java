package io.fdblens.ingester.blame;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Lists;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Blames one read range of each loser, by replaying the writers in order of commit version. A
 * loser's winner is the first sampled commit to write into one of its read ranges after its read
 * version. With no winner, the range that was written most is blamed.
 */
final class WinnerSearch {
  private final Map<Bytes, ReadIndex> tenants = new HashMap<>();

  private WinnerSearch() {}

  /**
   * Blames losers of one period.
   *
   * @param others the rest of the period's losers, whose reads break ties
   */
  static List<BlamedConflict> blame(List<Loser> losers, List<Loser> others, List<Writer> writers) {
    writers.sort(Writer::compare);
    return Lists.transform(new WinnerSearch().search(losers, others, writers), LoserSearch::result);
  }

  private List<LoserSearch> search(List<Loser> losers, List<Loser> others, List<Writer> writers) {
    List<LoserSearch> searches = new ArrayList<>(losers.size());
    for (Loser loser : losers) {
      ReadIndex index = tenants.computeIfAbsent(loser.dimensions.tenant(), t -> new ReadIndex());
      searches.add(new LoserSearch(loser, index));
    }
    others.forEach(this::countReads);
    writers.forEach(this::noteRanges);
    tenants.values().forEach(ReadIndex::build);
    Queue<LoserSearch> unwatched =
        searches.stream()
            .sorted(Comparator.comparingLong(one -> one.loser.readVersion))
            .collect(toCollection(ArrayDeque::new));
    for (Writer writer : writers) {
      while (!unwatched.isEmpty() && unwatched.peek().loser.readVersion < writer.version) {
        unwatched.remove().watch();
      }
      replay(writer);
    }
    tenants.values().forEach(ReadIndex::countWrites);
    return searches;
  }

  private void countReads(Loser other) {
    ReadIndex index = tenants.get(other.dimensions.tenant());
    for (PackedRanges read = new PackedRanges(other.reads); index != null && read.next(); ) {
      index.countReader(read);
    }
  }

  private void noteRanges(Writer writer) {
    ReadIndex index = writer.onlySingleKeys ? null : tenants.get(writer.dimensions.tenant());
    if (index != null) {
      for (PackedRanges write = new PackedRanges(writer.writes); write.next(); ) {
        if (!write.end.isEmpty()) {
          index.noteWrittenRange(write.key, write.end);
        }
      }
    }
  }

  private void replay(Writer writer) {
    ReadIndex index = tenants.get(writer.dimensions.tenant());
    for (PackedRanges write = new PackedRanges(writer.writes); index != null && write.next(); ) {
      index.write(write, writer.version > 0 ? writer : null);
    }
  }
}
