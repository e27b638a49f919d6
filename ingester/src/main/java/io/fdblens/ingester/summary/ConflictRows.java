package io.fdblens.ingester.summary;

import io.fdblens.ingester.blame.BlamedConflict;
import io.fdblens.ingester.blame.Contention;
import io.fdblens.ingester.blame.Loser;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.Dimensions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups blamed conflicts by time, range and the kinds of transaction on both sides. A group has
 * one row that lists its losers, and one of the rollup, which is kept for longer.
 */
final class ConflictRows {
  private record Series(
      long bucket,
      Dimensions loser,
      ConflictRange range,
      Contention contention,
      int winnerShape,
      int winnerName) {}

  private ConflictRows() {}

  static void write(List<BlamedConflict> conflicts, SummaryBlock out) {
    Map<Series, List<BlamedConflict>> groups = new HashMap<>();
    for (BlamedConflict conflict : conflicts) {
      Series series =
          new Series(
              SummaryRow.bucket(conflict.loser().failedAt, Rollups.STEP),
              conflict.loser().dimensions,
              conflict.range(),
              conflict.contention(),
              winner(conflict).shape(),
              winner(conflict).name());
      groups.computeIfAbsent(series, unused -> new ArrayList<>(2)).add(conflict);
    }
    groups.forEach(
        (series, group) -> {
          SummaryRow list = row(Kind.BLAME, 0, series, group);
          list.losers = group;
          out.add(list);

          SummaryRow rollup = row(Kind.CONFLICT, Rollups.STEP, series, group);
          for (BlamedConflict conflict : group) {
            Loser loser = conflict.loser();
            rollup.slowest = rollup.slowest.max(loser.duration, loser.id, loser.start);
          }
          out.add(rollup);
        });
  }

  private static SummaryRow row(Kind kind, int step, Series series, List<BlamedConflict> group) {
    SummaryRow row = new SummaryRow(kind, step, series.bucket, series.loser);
    row.code = series.contention.code;
    row.label = series.range.label();
    row.key = series.range.key();
    row.endKey = series.range.end();
    row.text = series.range.text();
    row.winner = winner(group.get(0));
    row.sampled = group.size();
    for (BlamedConflict conflict : group) {
      row.time += conflict.loser().duration;
    }
    return row;
  }

  private static Dimensions winner(BlamedConflict conflict) {
    return conflict.winner() == null ? Dimensions.NONE : conflict.winner().dimensions;
  }
}
