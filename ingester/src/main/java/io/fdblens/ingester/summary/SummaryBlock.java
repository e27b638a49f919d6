package io.fdblens.ingester.summary;

import io.fdblens.ingester.blame.BlamedConflict;
import io.fdblens.ingester.blame.Loser;
import io.fdblens.ingester.blame.Writer;
import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.source.Bytes;
import java.util.List;
import java.util.Set;

/** One insert's rows of the summaries table, encoded as they are added. */
final class SummaryBlock {
  private final NativeBlock block = new NativeBlock();

  private final Column kind = block.column("kind", "Int8");
  private final Column step = block.column("step", "UInt16");
  private final Column bucket = block.column("bucket", "UInt32");
  private final Column label = block.column("label", "UInt32");
  private final Column shape = block.column("shape", "UInt32");
  private final Column name = block.column("name", "UInt32");
  private final Column code = block.column("code", "UInt8");
  private final Column errorCode = block.column("error_code", "UInt16");
  private final Column priority = block.column("priority", "UInt8");
  private final Column datacenter = block.column("datacenter", "String");
  private final Column sampleRate = block.column("sample_rate", "Float64");
  private final Column tenant = block.column("tenant", "String");
  private final Column key = block.column("key", "String");
  private final Column endKey = block.column("end_key", "String");
  private final Column winnerShape = block.column("winner_shape", "UInt32");
  private final Column winnerName = block.column("winner_name", "UInt32");
  private final Column id = block.column("id", "String");

  // One insert's counts fit in 32 bits. The table widens them.
  private final Column sampled = block.column("sampled", "UInt32");
  private final Column events = block.column("events", "UInt32");
  private final Column bytes = block.column("bytes", "UInt64");
  private final Column time = block.column("time_us", "UInt64");
  private final Column maxTime = block.column("max_us", "UInt32");
  private final HistogramColumn histogram = new HistogramColumn("histogram");
  private final Column waiting = block.column("waiting_us", "UInt64");
  private final Column reads = block.column("reads", "UInt32");
  private final Column serialReads = block.column("serial_reads", "UInt32");
  private final Column mutations = block.column("mutation_count", "UInt32");
  private final Column writeBytes = block.column("write_bytes", "UInt64");
  private final ExampleColumn slowest = new ExampleColumn("slowest");
  private final ExampleColumn largest = new ExampleColumn("largest");
  private final ExampleColumn mostRead = new ExampleColumn("most_read");

  private final Column text = block.column("text", "String");
  private final Column atomics = block.column("atomics", "UInt32");
  private final Column keys = block.column("keys", "UInt32");
  private final Column firstKey = block.column("first_key", "String");
  private final Column lastKey = block.column("last_key", "String");
  private final Column[] drawn =
      block.tuple("drawn", "Float32", "UInt32", "UInt32", "UInt32", "String", "String", "String");

  private final LosersColumn losers = new LosersColumn("losers");
  private final Column[] document = block.tuple("document", "UInt64", "String");

  private final Set<Kind> stored;
  private final NameEstimates estimates = new NameEstimates();
  private final WiderBuckets hours = new WiderBuckets(3600, this::encodeHour);
  private final WiderBuckets fiveMinutes = new WiderBuckets(300, this::encodeFiveMinutes);

  /** Rows of the kinds that are stored already are left out. */
  SummaryBlock(Set<Kind> stored) {
    this.stored = stored;
  }

  /** A row of 10 s also counts at five minutes, and then in an hour unless it is of keys. */
  void add(SummaryRow row) {
    if (stored.contains(row.kind)) {
      return;
    }
    if (row.step != fiveMinutes.step) {
      encode(row);
    }
    if (row.step > 0) {
      fiveMinutes.add(row);
    }
  }

  private void encodeFiveMinutes(SummaryRow row) {
    encode(row);
    if (!row.kind.isOfKeys()) {
      hours.add(row);
    }
  }

  private void encodeHour(SummaryRow row) {
    encode(row);
    estimates.add(row);
  }

  /** About the size that the insert will have. */
  long bytes() {
    return block.size() + SummaryRow.BYTES * (2L * fiveMinutes.openRows() + hours.openRows());
  }

  Summariser.Result finish() {
    fiveMinutes.flush();
    hours.flush();
    return new Summariser.Result(block.withoutDefaults("step"), estimates.byName);
  }

  private void encode(SummaryRow row) {
    addSortingKey(row);
    addMeasures(row);
    addKeys(row);
    losers.add(row.losers);
    document[0].i64(row.sequence);
    document[1].string(row.document);
    block.addRows(1);
  }

  private void addSortingKey(SummaryRow row) {
    kind.u8(row.kind.code);
    step.u16(row.step);
    bucket.u32(row.bucket);
    label.u32(row.label);
    shape.u32(row.dimensions.shape());
    name.u32(row.dimensions.name());
    code.u8(row.code);
    errorCode.u16(row.errorCode);
    priority.u8(row.dimensions.priority());
    datacenter.string(row.dimensions.datacenter());
    sampleRate.f64(row.dimensions.sampleRate());
    tenant.string(row.dimensions.tenant());
    key.string(row.key);
    endKey.string(row.endKey);
    winnerShape.u32(row.winner.shape());
    winnerName.u32(row.winner.name());
    id.string(row.id);
  }

  private void addMeasures(SummaryRow row) {
    sampled.u32(row.sampled);
    events.u32(row.events);
    bytes.i64(row.bytes);
    time.i64(row.time);
    maxTime.u32(row.maxTime);
    histogram.add(row.histogram);
    waiting.i64(row.waiting);
    reads.u32(row.reads);
    serialReads.u32(row.serialReads);
    mutations.u32(row.mutations);
    writeBytes.i64(row.writeBytes);
    slowest.add(row.slowest);
    largest.add(row.largest);
    mostRead.add(row.mostRead);
  }

  private void addKeys(SummaryRow row) {
    text.string(row.text);
    atomics.u32(row.atomics);
    keys.u32(row.keys);
    firstKey.string(row.firstKey);
    lastKey.string(row.lastKey);
    drawn[0].f32(row.drawn.rank());
    drawn[1].u32(row.drawn.label());
    drawn[2].u32(row.drawn.dimensions().shape());
    drawn[3].u32(row.drawn.dimensions().name());
    drawn[4].string(row.drawn.dimensions().tenant());
    drawn[5].string(row.drawn.key());
    drawn[6].string(row.drawn.end());
  }

  private final class ExampleColumn {
    private final Column[] parts;

    ExampleColumn(String name) {
      parts = block.tuple(name, "UInt32", "FixedString(16)", "DateTime");
    }

    void add(ExampleAttempt example) {
      parts[0].u32(example.value());
      parts[1].fixed(example.id());
      parts[2].u32(example.start() / 1_000_000);
    }
  }

  private final class LosersColumn {
    private final Column offsets = new Column();
    private final Column ids = new Column();
    private final Column times = new Column();
    private final Column durations = new Column();
    private final Column debugIds = new Column();
    private final Column winnerIds = new Column();
    private long total;

    LosersColumn(String name) {
      String type = "Array(Tuple(String, DateTime64(6), UInt32, String, String))";
      block.field(name, type, offsets, ids, times, durations, debugIds, winnerIds);
    }

    void add(List<BlamedConflict> conflicts) {
      for (int i = 0; i < conflicts.size(); i++) {
        Loser loser = conflicts.get(i).loser();
        Writer winner = conflicts.get(i).winner();
        ids.string(loser.id);
        times.i64(loser.failedAt);
        durations.u32(loser.duration);
        debugIds.string(loser.debugId);
        winnerIds.string(winner == null ? Bytes.EMPTY : winner.id);
      }
      total += conflicts.size();
      offsets.i64(total);
    }
  }

  private final class HistogramColumn implements Histogram.Visitor {
    private final Column offsets = new Column();
    private final Column bins = new Column();
    private final Column counts = new Column();
    private long total;

    HistogramColumn(String name) {
      block.field(name, "Tuple(Array(UInt16), Array(UInt32))", offsets, bins, offsets, counts);
    }

    void add(Histogram values) {
      values.forEach(this);
      offsets.i64(total);
    }

    @Override
    public void visit(int bin, int count) {
      bins.u16(bin);
      counts.u32(count);
      total++;
    }
  }
}
