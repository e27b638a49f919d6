package io.fdblens.ingester.row;

import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Outcome;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.source.Bytes;
import java.util.List;

/** A batch's rows of the {@code attempts} table, encoded as they are added. */
public final class AttemptBlock {
  private final NativeBlock block = new NativeBlock();

  private final Column manifest = block.column("manifest", "String");
  private final Column id = block.column("transaction_id", "FixedString(16)");
  private final Column debugId = block.column("debug_id", "String");
  private final Column shape = block.column("shape", "UInt32");
  private final Column name = block.column("name", "UInt32");
  private final Column priority = block.column("priority", "Int8");
  private final Column datacenter = block.column("datacenter", "String");
  private final Column tenant = block.column("tenant", "String");
  private final Column sampleRate = block.column("sample_rate", "Float64");
  private final Column label = block.column("label", "UInt32");
  private final Column startTime = block.column("start_time", "DateTime64(6)");
  private final Column clockCorrected = block.column("clock_corrected", "Bool");
  private final Column keysSummarised = block.column("keys_summarised", "Bool");

  private final Column committed = block.column("committed", "Bool");
  private final Column errorCode = block.column("error_code", "UInt16");
  private final Column readVersion = block.column("read_version", "Int64");
  private final Column commitDistance = block.column("commit_distance", "Int64");

  private final Column duration = block.column("duration_us", "UInt32");
  private final Column idle = block.column("idle_us", "UInt32");
  private final Column reads = block.column("reads", "UInt32");
  private final Column serialReads = block.column("serial_reads", "UInt32");
  private final Column directoryReads = block.column("directory_reads", "UInt32");
  private final Column mutationCount = block.column("mutation_count", "UInt32");
  private final Column writeBytes = block.column("write_bytes", "UInt32");
  private final Column wideClears = block.column("wide_clears", "UInt32");

  private final NativeBlock.Arrays ops = block.arrays();
  private final Column opType = ops.column("op_type", "Int8");
  private final Column opOffset = ops.column("op_offset_us", "UInt32");
  private final Column opLatency = ops.column("op_latency_us", "UInt32");
  private final Column opSize = ops.column("op_size", "UInt32");
  private final Column opError = ops.column("op_error", "UInt16");
  private final Column opLabel = ops.column("op_label", "UInt32");
  private final Column opKey = ops.column("op_key", "String");
  private final Column opEndShared = ops.column("op_end_shared", "UInt8");
  private final Column opEndRest = ops.column("op_end_rest", "String");
  private final Column opIsRange = ops.column("op_is_range", "Bool");
  private final Texts opTexts = new Texts(block, "op_text");
  private final NativeBlock.Arrays fetches = block.arrays();
  private final Column opFirstFetch = fetches.column("op_first_fetch", "UInt32");

  private final NativeBlock.Arrays mutations = block.arrays();
  private final Column mutationType = mutations.column("mutation_type", "Int8");
  private final Column mutationLabel = mutations.column("mutation_label", "UInt32");
  private final Column mutationKey = mutations.column("mutation_key", "String");
  private final Column mutationEnd = mutations.column("mutation_end", "String");
  private final Column mutationSize = mutations.column("mutation_size", "UInt32");
  private final Column mutationValue = mutations.column("mutation_value", "String");
  private final Column mutationIsRange = mutations.column("mutation_is_range", "Bool");
  private final Texts mutationTexts = new Texts(block, "mutation_text");

  private final Ranges readRanges = new Ranges(block.arrays(), "other_read");
  private final Texts readTexts = new Texts(block, "other_read_text");
  private final Ranges writeRanges = new Ranges(block.arrays(), "write");

  private Largest largest = new Largest(Bytes.EMPTY, 0);
  private int attempts;
  private long events;
  private long lastStart = System.currentTimeMillis() * 1000;

  /** The attempt that takes the most bytes, if any takes many. */
  public record Largest(Bytes id, long bytes) {}

  public void add(AttemptRow row) {
    long before = isLarge(row) ? bytes() : -1;
    add(Bytes.EMPTY, row);
    if (before >= 0 && bytes() - before > largest.bytes()) {
      largest = new Largest(row.id().copy(), bytes() - before);
    }
    attempts++;
    events += row.operations().size();
    lastStart = row.start();
  }

  /** Ends the block with the row that carries the batch's manifest, which has shape 0. */
  public NativeBlock finish(Bytes manifestJson) {
    add(
        manifestJson,
        new AttemptRow(
            Bytes.of(new byte[16]),
            Bytes.EMPTY,
            Dimensions.NONE,
            0,
            lastStart,
            false,
            false,
            new Outcome(false, 0, 0, 0),
            new Totals(0, 0, 0, 0, 0, 0, 0, 0),
            List.of(),
            List.of(),
            List.of(),
            List.of()));
    return block.withoutDefaults();
  }

  private void add(Bytes manifestJson, AttemptRow row) {
    manifest.string(manifestJson);
    id.fixed(row.id());
    debugId.string(row.debugId());
    label.u32(row.label());
    startTime.i64(row.start());
    clockCorrected.bool(row.clockCorrected());
    keysSummarised.bool(row.keysSummarised());
    add(row.dimensions());
    add(row.outcome());
    add(row.totals());
    addOperations(row.operations());
    addMutations(row.mutations());
    readRanges.add(row.otherReads());
    readTexts.add(row.otherReads());
    writeRanges.add(row.otherWrites());
    block.addRows(1);
  }

  private void add(Dimensions dimensions) {
    shape.u32(dimensions.shape());
    name.u32(dimensions.name());
    priority.u8(dimensions.priority());
    datacenter.string(dimensions.datacenter());
    tenant.string(dimensions.tenant());
    sampleRate.f64(dimensions.sampleRate());
  }

  private void add(Outcome outcome) {
    committed.bool(outcome.committed());
    errorCode.u16(outcome.error());
    readVersion.i64(outcome.readVersion());
    commitDistance.i64(
        outcome.commitVersion() == 0 ? 0 : outcome.commitVersion() - outcome.readVersion());
  }

  private void add(Totals totals) {
    duration.u32(totals.duration());
    idle.u32(totals.idle());
    reads.u32(totals.reads());
    serialReads.u32(totals.serialReads());
    directoryReads.u32(totals.directoryReads());
    mutationCount.u32(totals.mutations());
    writeBytes.u32(totals.writeBytes());
    wideClears.u32(totals.wideClears());
  }

  private void addOperations(List<Operation> all) {
    boolean continuesAScan = false;
    for (int i = 0; i < all.size(); i++) {
      Operation operation = all.get(i);
      opType.u8(operation.type().code());
      opOffset.u32(operation.offset());
      opLatency.u32(operation.latency());
      opSize.u32(operation.size());
      opError.u16(operation.error());
      opLabel.u32(operation.label());
      opKey.string(operation.key());
      int shared = Math.min(operation.key().shared(operation.end()), 255);
      opEndShared.u8(shared);
      opEndRest.string(operation.end().from(shared));
      opIsRange.bool(operation.isRange());
      continuesAScan |= operation.firstFetch() != i;
    }
    ops.endRow(all.size());
    opTexts.add(all);
    if (continuesAScan) {
      all.forEach(operation -> opFirstFetch.u32(operation.firstFetch()));
    }
    fetches.endRow(continuesAScan ? all.size() : 0);
  }

  private void addMutations(List<Write> all) {
    for (int i = 0; i < all.size(); i++) {
      Write write = all.get(i);
      mutationType.u8(write.type().code());
      mutationLabel.u32(write.label());
      mutationKey.string(write.key());
      mutationEnd.string(write.end());
      mutationSize.u32(write.valueSize());
      mutationValue.string(write.value());
      mutationIsRange.bool(write.isRange());
    }
    mutations.endRow(all.size());
    mutationTexts.add(all);
  }

  /** Whether the row is worth measuring. Adding up the columns' sizes is too slow for every row. */
  private static boolean isLarge(AttemptRow row) {
    int items = row.operations().size() + row.otherReads().size() + row.otherWrites().size();
    return items > 20 || row.totals().writeBytes() > 20_000;
  }

  public Largest largest() {
    return largest;
  }

  public int attempts() {
    return attempts;
  }

  public long events() {
    return events;
  }

  public long bytes() {
    return block.size();
  }

  /** An array that is left empty if no template read any of the attempt's keys. */
  private static final class Texts {
    private final NativeBlock.Arrays arrays;
    private final Column text;

    Texts(NativeBlock block, String name) {
      this.arrays = block.arrays();
      this.text = arrays.column(name, "String");
    }

    void add(List<? extends Keys> all) {
      boolean any = false;
      for (int i = 0; i < all.size(); i++) {
        any |= !all.get(i).text().isEmpty();
      }
      if (any) {
        all.forEach(keys -> text.string(keys.text()));
      }
      arrays.endRow(any ? all.size() : 0);
    }
  }

  private static final class Ranges {
    private final NativeBlock.Arrays arrays;
    private final Column label;
    private final Column begin;
    private final Column end;

    Ranges(NativeBlock.Arrays arrays, String kind) {
      this.arrays = arrays;
      this.label = arrays.column(kind + "_label", "UInt32");
      this.begin = arrays.column(kind + "_begin", "String");
      this.end = arrays.column(kind + "_end", "String");
    }

    void add(List<ConflictRange> ranges) {
      for (int i = 0; i < ranges.size(); i++) {
        ConflictRange range = ranges.get(i);
        label.u32(range.label());
        begin.string(range.key());
        end.string(range.end());
      }
      arrays.endRow(ranges.size());
    }
  }
}
