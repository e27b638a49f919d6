package io.fdblens.ingester.blame;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's read ranges, indexed so that a write finds the losers that wait on it. Most are
 * single keys that only a write of the same key can reach, and those are found by their hashes. The
 * rest are in a tree.
 *
 * <p>Add all reads and note all writes of ranges, then build it, and then replay the writes.
 */
final class ReadIndex {
  private final Long2ObjectMap<ReadRange> byHash = new Long2ObjectOpenHashMap<>();
  private final List<ReadRange> distinct = new ArrayList<>();
  private final RangeSet<Bytes> writtenRanges = TreeRangeSet.create();
  private RangeTree tree = new RangeTree(List.of());

  ReadRange add(PackedRanges read) {
    ReadRange range = byHash.get(read.fingerprint);
    if (range == null) {
      range = new ReadRange(read.key, read.end);
      byHash.put(read.fingerprint, range);
      distinct.add(range);
    }
    range.readers++;
    return range;
  }

  /** Counts a read by a loser that is not being blamed now. */
  void countReader(PackedRanges read) {
    ReadRange range = byHash.get(read.fingerprint);
    if (range != null) {
      range.readers++;
    }
  }

  void noteWrittenRange(Bytes begin, Bytes end) {
    writtenRanges.add(
        begin.compareTo(end) < 0 ? Range.closedOpen(begin, end) : Range.singleton(begin));
  }

  void build() {
    for (ReadRange range : distinct) {
      range.inTree = !range.end.isEmpty() || writtenRanges.contains(range.begin);
    }
    tree = new RangeTree(distinct.stream().filter(range -> range.inTree).toList());
  }

  /** From now on, the loser is told of the first write into the range. */
  void await(ReadRange range, LoserSearch loser) {
    range.waiting.add(loser);
    if (range.inTree) {
      tree.watch(range);
    }
  }

  /** With no commit it is only counted, since a failed write still shows where writers aim. */
  void write(PackedRanges write, @Nullable Writer commit) {
    ReadRange sameKey = write.end.isEmpty() ? byHash.get(write.fingerprint) : null;
    if (sameKey != null && !sameKey.inTree) {
      sameKey.writes++;
      if (commit != null) {
        sameKey.overwrite(commit);
      }
    }
    tree.write(write.key, write.end, commit);
  }

  /** Gives each range the number of writes that began inside it. Comes after the last write. */
  void countWrites() {
    tree.countWrites();
  }
}
