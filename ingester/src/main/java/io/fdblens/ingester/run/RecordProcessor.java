package io.fdblens.ingester.run;

import com.apple.foundationdb.KeyValue;
import com.google.common.collect.Lists;
import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.TenantDirectories;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRows;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.write.BatchLimit;
import io.fdblens.ingester.write.SummaryBuilder;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes, masks and labels each record, and adds it to the rows and the summary of the batch under
 * way. If the labeler may have something to learn from a page, the page's records are held until it
 * has learned.
 */
final class RecordProcessor implements Assembler.Sink {
  private static final Logger LOG = LoggerFactory.getLogger(RecordProcessor.class);

  /** More than a page, so only a record of many chunks passes it. */
  private static final int MAX_HELD_BYTES = 2 * KeySpace.PAGE_BYTES;

  final GapBuilder losses = new GapBuilder();

  private final Labeler labeler;
  private final Masks masks;
  private final TenantDirectories tenants;
  private final SampleRates rates;
  private final Timestamps timestamps;
  private final AttemptRows rows;
  private final SummaryBuilder summaries;
  private final BatchLimit limit;
  private final List<Held> held = new ArrayList<>();
  private AttemptBlock block = new AttemptBlock();
  private boolean holding = true;
  private long heldBytes;
  private long pageVersion;
  private boolean learningFailed;

  private record Held(ProfileRecord record, Attempt attempt) {}

  RecordProcessor(
      Labeler labeler,
      Masks masks,
      TenantDirectories tenants,
      SampleRates rates,
      Timestamps timestamps,
      boolean keepValues,
      SummaryBuilder summaries,
      BatchLimit limit) {
    this.labeler = labeler;
    this.masks = masks;
    this.tenants = tenants;
    this.rates = rates;
    this.timestamps = timestamps;
    this.summaries = summaries;
    this.limit = limit;
    this.rows = new AttemptRows(keepValues);
  }

  @Override
  public void beforePage(List<KeyValue> page) {
    holding = true;
    // What is masked is learned from whole pages, and the labeler must see no key before that.
    if (held.isEmpty() && !masks.masksAny()) {
      whileLearning(
          () -> holding = labeler.needsPreview(page.size(), index -> preview(page.get(index))));
    }
  }

  private void preview(KeyValue row) {
    ProfileRecord record = Assembler.wholeRecord(row);
    try {
      Attempt attempt = record == null ? null : Decoder.decode(record.payload());
      if (record != null && attempt != null && !attempt.byProfiler()) {
        labeler.preview(attempt, record.debugId());
      }
    } catch (UndecodableException ignored) {
      // It is reported when its turn comes.
    }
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
    losses.recordRead(record.version());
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
    boolean inTenant = tenants.note(attempt);
    holding = holding || inTenant || record.chunks().size() > 1 || labeler.opensNewStore(attempt);
    if (!holding) {
      process(record, attempt);
      return true;
    }
    held.add(new Held(record, attempt));
    heldBytes += record.payload().length();
    if (heldBytes > MAX_HELD_BYTES) {
      processHeld();
    }
    return true;
  }

  void startPage(long readAt) {
    pageVersion = readAt;
  }

  /** Lets the labeler learn from the records that are held, and then adds them to the batch. */
  void processHeld() {
    tenants.refresh(pageVersion);
    masks.learn(Lists.transform(held, Held::attempt));
    held.replaceAll(plain -> new Held(plain.record, masks.mask(plain.attempt)));
    held.forEach(next -> labeler.preview(next.attempt, next.record.debugId()));
    whileLearning(labeler::learn);
    held.forEach(next -> process(next.record, next.attempt));
    labeler.release();
    held.clear();
    heldBytes = 0;
  }

  private void process(ProfileRecord record, Attempt attempt) {
    AttemptRow row =
        rows.of(
            record,
            attempt,
            labeler.label(attempt, record.debugId()),
            rates.of(attempt.readVersion(), record.version()),
            timestamps.start(attempt, record.version()));
    block.add(row);
    summaries.add(row);
  }

  /**
   * The same page would fail again after a restart, so a fault in learning must not stop ingest.
   */
  private void whileLearning(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      if (!learningFailed) {
        learningFailed = true;
        LOG.warn("Learning from some keys failed, so their patterns may be too general", e);
      }
    }
  }

  @Override
  public void loss(Loss loss) {
    losses.add(loss);
  }

  /** Whether more would take too much memory, or make a request too large. */
  boolean isFull() {
    return block.bytes() >= limit.bytes() || summaries.isFull() || labeler.isFull();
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
