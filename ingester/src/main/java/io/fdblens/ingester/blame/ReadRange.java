package io.fdblens.ingester.blame;

import com.apple.foundationdb.tuple.ByteArrayUtil;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A range that losers read, held once for all of them. An empty end stands for a single key. */
final class ReadRange {
  static final Comparator<ReadRange> BY_KEYS =
      (one, other) -> {
        int order = one.begin.compareTo(other.begin);
        return order != 0 ? order : one.end.compareTo(other.end);
      };

  final Bytes begin;
  final Bytes end;

  /** Those whose read version has passed, and who have seen no write into the range since. */
  final List<LoserSearch> waiting = new ArrayList<>(0);

  int readers;
  long writes;

  boolean inTree;

  // Set by its tree: where it stands among the ranges, and the places that it covers.
  int rank;
  int from;
  int to;

  ReadRange(Bytes begin, Bytes end) {
    this.begin = begin;
    this.end = end;
  }

  /** Tells those who wait on it of a commit that wrote into it. */
  void overwrite(Writer commit) {
    for (int i = 0; i < waiting.size(); i++) {
      waiting.get(i).overwritten(this, commit);
    }
    waiting.clear();
  }

  Bytes fullEnd() {
    return end.isEmpty() ? Bytes.of(ByteArrayUtil.keyAfter(begin.toArray())) : end;
  }
}
