package io.fdblens.ingester.summary;

import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Adds rollup rows up into the buckets of a wider step, which long time windows are read from. */
final class WiderBuckets {
  private record Series(
      int kind,
      long bucket,
      Dimensions dimensions,
      int label,
      int code,
      int error,
      Bytes key,
      Bytes end,
      int winnerShape,
      int winnerName) {}

  /** In seconds. */
  final int step;

  private final Consumer<SummaryRow> out;
  private final Map<Series, SummaryRow> rows = new HashMap<>();

  WiderBuckets(int step, Consumer<SummaryRow> out) {
    this.step = step;
    this.out = out;
  }

  void add(SummaryRow row) {
    if (rows.size() == Rollups.MAX_OPEN_ROWS) {
      flush();
    }
    Series series =
        new Series(
            row.kind.code,
            row.bucket / step,
            row.dimensions,
            row.label,
            row.code,
            row.errorCode,
            row.key,
            row.endKey,
            row.winner.shape(),
            row.winner.name());
    rows.computeIfAbsent(series, unused -> row.emptyAt(step)).add(row);
  }

  int openRows() {
    return rows.size();
  }

  void flush() {
    rows.values().forEach(out);
    rows.clear();
  }
}
