package io.fdblens.ingester.blame;

import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An interval tree of read ranges, in which a write finds the losers that wait on it in logarithmic
 * time, however hot the key or wide the range.
 *
 * <p>Keys are replaced by small numbers (coordinate compression). The ranges' bounds, in order, are
 * the <em>cuts</em>. Place 2i + 1 is cut i itself, and place 2i is every key between that cut and
 * the one before.
 */
final class RangeTree {
  private final ReadRange[] ranges;
  private final Bytes[] cuts;
  private final long[] writesAt;

  /**
   * A binary tree in an array, whose leaves are the sorted ranges. Each node holds the greatest end
   * among the ranges below it that a loser waits on, so a write can skip whole subtrees.
   */
  private final int[] reach;

  RangeTree(List<ReadRange> distinct) {
    ranges = distinct.toArray(ReadRange[]::new);
    Arrays.sort(ranges, ReadRange.BY_KEYS);
    List<Bytes> ends = new ArrayList<>();
    for (ReadRange range : ranges) {
      ends.add(range.begin);
    }
    for (ReadRange range : ranges) {
      if (!range.end.isEmpty()) {
        ends.add(range.end);
      }
    }
    Collections.sort(ends);
    int count = 0;
    for (Bytes key : ends) {
      if (count == 0 || !key.equals(ends.get(count - 1))) {
        ends.set(count++, key);
      }
    }
    cuts = ends.subList(0, count).toArray(Bytes[]::new);
    for (int rank = 0, cut = 0; rank < ranges.length; rank++) {
      ReadRange range = ranges[rank];
      while (!cuts[cut].equals(range.begin)) {
        cut++;
      }
      range.rank = rank;
      range.from = 2 * cut + 1;
      range.to = range.end.isEmpty() ? range.from + 1 : place(range.end);
    }
    writesAt = new long[2 * count + 2];
    reach = new int[4 * Integer.highestOneBit(Math.max(1, ranges.length - 1))];
  }

  /** Call it when a loser has begun to wait on the range. */
  void watch(ReadRange range) {
    for (int node = reach.length / 2 + range.rank; node > 0 && reach[node] < range.to; node /= 2) {
      reach[node] = range.to;
    }
  }

  /** With no commit it is only counted, since a failed write still shows where writers aim. */
  void write(Bytes begin, Bytes end, @Nullable Writer commit) {
    int from = place(begin);
    writesAt[from + 1]++;
    if (commit != null && (end.isEmpty() || begin.compareTo(end) < 0)) {
      // An end between two cuts leaves part of its place inside the write.
      int to = end.isEmpty() ? from + 1 : place(end) | 1;
      overwrite(1, 0, reach.length / 2, from, to, commit);
    }
  }

  private void overwrite(int node, int first, int width, int from, int to, Writer commit) {
    if (reach[node] <= from || ranges[first].from >= to) {
      return;
    }
    if (width == 1) {
      ranges[first].overwrite(commit);
      reach[node] = 0;
    } else {
      overwrite(2 * node, first, width / 2, from, to, commit);
      overwrite(2 * node + 1, first + width / 2, width / 2, from, to, commit);
      reach[node] = Math.max(reach[2 * node], reach[2 * node + 1]);
    }
  }

  /** Gives each range the number of writes that began inside it. Comes after the last write. */
  void countWrites() {
    for (int place = 1; place < writesAt.length; place++) {
      writesAt[place] += writesAt[place - 1];
    }
    for (ReadRange range : ranges) {
      range.writes = writesAt[range.to] - writesAt[range.from];
    }
  }

  private int place(Bytes key) {
    int found = Arrays.binarySearch(cuts, key);
    return found >= 0 ? 2 * found + 1 : 2 * (-found - 1);
  }
}
