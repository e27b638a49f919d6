package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRows;
import io.fdblens.ingester.write.BatchLimit;
import io.fdblens.ingester.write.Summaries;

/**
 * Takes each record through decoding and labelling into the batch under way: its rows and its
 * summary.
 */
final class Transcriber implements Assembler.Sink {
  final Losses losses = new Losses();

  private final Labeler labeler;
  private final SampleRates rates;
  private final Timeline timeline;
  private final AttemptRows rows;
  private final Summaries summaries;
  private final BatchLimit limit;
  private AttemptBlock block = new AttemptBlock();

  Transcriber(
      Labeler labeler,
      SampleRates rates,
      Timeline timeline,
      boolean keepValues,
      Summaries summaries,
      BatchLimit limit) {
    this.labeler = labeler;
    this.rates = rates;
    this.timeline = timeline;
    this.summaries = summaries;
    this.limit = limit;
    this.rows = new AttemptRows(keepValues);
  }

  @Override
  public boolean record(ProfileRecord record) {
    Attempt attempt;
    try {
      attempt = Decoder.decode(record.payload());
    } catch (UndecodableException e) {
      loss(Loss.undecodable(record, e.getMessage()));
      return false;
    }
    if (attempt.byProfiler()) {
      return false;
    }
    if (limit.refuses(record.id())) {
      loss(
          new Loss(
              Loss.Reason.OVERSIZED,
              record.version(),
              record.version(),
              1,
              "a proxy in front of ClickHouse refuses a request as large as this one record"));
      return false;
    }
    AttemptRow row =
        rows.of(
            record,
            attempt,
            labeler.label(attempt),
            rates.of(attempt.readVersion(), record.version()),
            timeline.start(attempt, record.version()));
    block.add(row);
    summaries.add(row);
    labeler.release();
    return true;
  }

  @Override
  public void loss(Loss loss) {
    losses.add(loss);
  }

  /** Whether more would take too much memory, or make a request too large. */
  boolean isFull() {
    return block.bytes() >= limit.bytes() || summaries.isFull();
  }

  long heldBytes() {
    return block.bytes() + summaries.bytes();
  }

  AttemptBlock takeBlock() {
    AttemptBlock taken = block;
    block = new AttemptBlock();
    return taken;
  }
}
