package io.fdblens.ingester.summary;

import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts attempts by the tenth of a second in which they began. The view {@code coverage} needs
 * that to tell where, inside a bucket of 10 s, history begins and ends.
 */
final class StartRows {
  private static final long TENTH_MICROS = 100_000;
  private static final int TENTHS = 10 * Rollups.STEP;

  private record Series(long bucket, double sampleRate) {}

  private final Map<Series, SummaryRow> rows = new HashMap<>();
  private @Nullable SummaryRow last;

  void add(AttemptRow attempt) {
    long bucket = SummaryRow.bucket(attempt.start(), Rollups.STEP);
    double rate = attempt.dimensions().sampleRate();
    SummaryRow row = last;
    if (row == null || row.bucket != bucket || row.dimensions.sampleRate() != rate) {
      row = rows.computeIfAbsent(new Series(bucket, rate), StartRows::newRow);
      last = row;
    }
    row.sampled++;
    row.histogram.addToBin((int) (attempt.start() / TENTH_MICROS % TENTHS), 1);
  }

  /** Its step is 0, so that it is not repeated at the wider steps. */
  private static SummaryRow newRow(Series series) {
    Dimensions rate = new Dimensions(0, 0, 0, Bytes.EMPTY, Bytes.EMPTY, series.sampleRate());
    return new SummaryRow(Kind.START, 0, series.bucket(), rate);
  }

  int openRows() {
    return rows.size();
  }

  void write(SummaryBlock out) {
    rows.values().forEach(out::add);
    rows.clear();
    last = null;
  }
}
