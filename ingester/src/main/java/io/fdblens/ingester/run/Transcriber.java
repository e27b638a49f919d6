package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.write.AttemptRows;

/** Takes each record through decoding and labelling into the rows of the batch under way. */
final class Transcriber implements Assembler.Sink {
  final Losses losses = new Losses();

  private final Labeler labeler;
  private final SampleRates rates;
  private final Timeline timeline;
  private final boolean keepValues;
  private AttemptRows rows;

  Transcriber(Labeler labeler, SampleRates rates, Timeline timeline, boolean keepValues) {
    this.labeler = labeler;
    this.rates = rates;
    this.timeline = timeline;
    this.keepValues = keepValues;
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
    rows.add(
        record,
        attempt,
        labeler.label(attempt),
        rates.of(attempt.readVersion(), record.version()),
        timeline.start(attempt, record.version()));
    labeler.release();
    return true;
  }

  @Override
  public void loss(Loss loss) {
    losses.add(loss);
  }

  AttemptRows rows() {
    return rows;
  }

  AttemptRows takeRows() {
    AttemptRows taken = rows;
    rows = new AttemptRows(keepValues);
    return taken;
  }
}
