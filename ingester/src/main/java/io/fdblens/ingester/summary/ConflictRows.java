package io.fdblens.ingester.summary;

import io.fdblens.ingester.blame.Contention;
import io.fdblens.ingester.blame.Loser;
import io.fdblens.ingester.blame.Verdict;
import io.fdblens.ingester.blame.Writer;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.Dimensions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a row for each blamed conflict, and their rollup. */
final class ConflictRows {
  private record Series(
      long bucket,
      Dimensions loser,
      ConflictRange range,
      Contention contention,
      int winnerShape,
      int winnerName) {}

  private ConflictRows() {}

  static void write(List<Verdict> verdicts, SummaryBlock out) {
    Map<Series, SummaryRow> rollup = new HashMap<>();
    for (Verdict verdict : verdicts) {
      Loser loser = verdict.loser();
      Writer winner = verdict.winner();
      Contention contention = verdict.contention();
      SummaryRow one = row(Kind.BLAME, 0, verdict, contention);
      one.id = loser.id;
      one.time = loser.duration;
      one.eventTime = loser.failedAt;
      one.debugId = loser.debugId;
      one.winnerId = winner == null ? one.winnerId : winner.id();
      out.add(one);

      SummaryRow sum =
          rollup.computeIfAbsent(
              new Series(
                  one.bucket,
                  loser.dimensions,
                  verdict.range(),
                  contention,
                  one.winner.shape(),
                  one.winner.name()),
              unused -> row(Kind.CONFLICT, Rollups.STEP, verdict, contention));
      sum.sampled++;
      sum.time += loser.duration;
      sum.slowest = sum.slowest.max(loser.duration, loser.id, loser.start);
    }
    rollup.values().forEach(out::add);
  }

  private static SummaryRow row(Kind kind, int step, Verdict verdict, Contention contention) {
    Loser loser = verdict.loser();
    SummaryRow row =
        new SummaryRow(
            kind, step, SummaryRow.bucket(loser.failedAt, Rollups.STEP), loser.dimensions);
    row.code = contention.code;
    row.label = verdict.range().label();
    row.key = verdict.range().key();
    row.endKey = verdict.range().end();
    row.text = verdict.range().text();
    row.winner = verdict.winner() == null ? Dimensions.NONE : verdict.winner().dimensions;
    return row;
  }
}
