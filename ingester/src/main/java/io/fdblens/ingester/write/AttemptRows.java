package io.fdblens.ingester.write;

import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.label.Labelled;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** A batch's rows of the {@code attempts} table, encoded as they are added. */
public final class AttemptRows {
  /** Keeps every time, and every bucket that it falls in, within what DateTime can hold. */
  private static final double EARLIEST = 86_400;

  private static final double LATEST = 4.2e9;
  private static final long MAX_MICROS = 0xffffffffL;
  private static final long MAX_BYTES = 24_000_000;
  private static final long MAX_LOST_RANGES = 250_000;
  private static final Bytes NO_ID = Bytes.of(new byte[16]);

  final NativeBlock block = new NativeBlock();

  private final Column manifest = block.column("manifest", "String");
  private final Column id = block.column("transaction_id", "FixedString(16)");
  private final Column debugId = block.column("debug_id", "String");
  private final Column datacenter = block.column("datacenter", "String");
  private final Column tenant = block.column("tenant", "String");
  private final Column sampleRate = block.column("sample_rate", "Float64");
  private final Column startTime = block.column("start_time", "DateTime64(6)");
  private final Column clockCorrected = block.column("clock_corrected", "Bool");
  private final Column readVersion = block.column("read_version", "Int64");
  private final Column commitDistance = block.column("commit_distance", "Int64");
  private final Column priority = block.column("priority", "Int8");
  private final Column shape = block.column("shape", "UInt16");
  private final Column label = block.column("label", "UInt16");
  private final Column committed = block.column("committed", "Bool");
  private final Column errorCode = block.column("error_code", "UInt16");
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
  private final Column opLabel = ops.column("op_label", "UInt16");
  private final Column opKey = ops.column("op_key", "String");
  private final Column opEndShared = ops.column("op_end_shared", "UInt8");
  private final Column opEndRest = ops.column("op_end_rest", "String");
  private final Column opIsRange = ops.column("op_is_range", "Bool");

  private final NativeBlock.Arrays mutations = block.arrays();
  private final Column mutationType = mutations.column("mutation_type", "Int8");
  private final Column mutationLabel = mutations.column("mutation_label", "UInt16");
  private final Column mutationKey = mutations.column("mutation_key", "String");
  private final Column mutationEnd = mutations.column("mutation_end", "String");
  private final Column mutationSize = mutations.column("mutation_size", "UInt32");
  private final Column mutationValue = mutations.column("mutation_value", "String");
  private final Column mutationIsRange = mutations.column("mutation_is_range", "Bool");

  private final Ranges readRanges = new Ranges(block.arrays(), "other_read");
  private final Ranges writeRanges = new Ranges(block.arrays(), "write");

  private final boolean keepValues;
  private long lostRanges;
  private long events;
  private long keys;
  private long lastStart;

  public AttemptRows(boolean keepValues) {
    this.keepValues = keepValues;
  }

  /** The true start, in Unix seconds, is the attempt's own unless its client's clock is wrong. */
  public void add(
      ProfileRecord record, Attempt attempt, Labelled labelled, double rate, double trueStart) {
    double start = attempt.start();
    lastStart = Math.round(1e6 * Math.max(EARLIEST, Math.min(trueStart, LATEST)));
    manifest.string(Bytes.EMPTY);
    id.fixed(record.id());
    debugId.string(record.debugId().printable());
    sampleRate.f64(rate);
    clockCorrected.bool(trueStart != start);
    addAttempt(attempt, labelled, start);
    events += attempt.events().size();
    keys += attempt.events().size() + labelled.mutations.size();
  }

  /** Ends the block with the row that carries the batch's manifest. */
  void addManifest(Bytes json) {
    lastStart = rows() == 0 ? System.currentTimeMillis() * 1000 : lastStart;
    manifest.string(json);
    id.fixed(NO_ID);
    debugId.string(Bytes.EMPTY);
    sampleRate.f64(0);
    clockCorrected.bool(false);
    addAttempt(new Attempt(0, List.of()), new Labelled(), 0);
  }

  private void addAttempt(Attempt attempt, Labelled labelled, double start) {
    startTime.i64(lastStart);
    shape.u16(labelled.shape);
    label.u16(labelled.label);
    directoryReads.u32(labelled.directoryReads);
    wideClears.u32(labelled.wideClears);
    addOutcome(attempt, labelled);
    addEvents(attempt.events(), labelled, start);
    addTiming(attempt.events(), start);
    addMutations(labelled);
    readRanges.add(labelled.reads, labelled.readLabels);
    writeRanges.add(labelled.writes, labelled.writeLabels);
    block.addRows(1);
  }

  private void addOutcome(Attempt attempt, Labelled labelled) {
    Bytes inDatacenter = Bytes.EMPTY;
    Bytes inTenant = Bytes.EMPTY;
    int askedPriority = 0;
    int error = 0;
    boolean succeeded = false;
    long commitVersion = 0;
    for (Event event : attempt.events()) {
      inDatacenter = event.datacenter();
      inTenant = event.tenant() == null ? inTenant : event.tenant();
      askedPriority = Math.max(askedPriority, event.priority());
      // Reads that were still under way fail after the commit does, and say nothing new.
      if (event.type() == EventType.ERROR_COMMIT || (error == 0 && event.type().failed())) {
        error = event.error();
      }
      if (event.type() == EventType.COMMIT && event.commit() != null) {
        succeeded = true;
        commitVersion = event.commit().version();
      }
    }
    datacenter.string(inDatacenter.printable());
    tenant.string(inTenant.printable());
    priority.u8(askedPriority);
    errorCode.u16(succeeded ? 0 : error);
    committed.bool(succeeded);
    long version = attempt.readVersion();
    readVersion.i64(version);
    commitDistance.i64(commitVersion == 0 ? 0 : commitVersion - version);
    if (error == Event.NOT_COMMITTED) {
      lostRanges += labelled.eventIsRange.cardinality() + labelled.reads.size();
    }
  }

  private void addEvents(List<Event> all, Labelled labelled, double start) {
    for (int i = 0; i < all.size(); i++) {
      Event event = all.get(i);
      opType.u8(event.type().code());
      opOffset.u32(micros(event.start() - start));
      opLatency.u32(micros(event.latency()));
      opSize.u32(event.size());
      opError.u16(event.error());
      opLabel.u16(labelled.eventLabels.getInt(i));
      opKey.string(event.key());
      int shared = Math.min(event.key().shared(event.end()), 255);
      opEndShared.u8(shared);
      opEndRest.string(event.end().from(shared));
      opIsRange.bool(labelled.eventIsRange.get(i));
    }
    ops.endRow(all.size());
  }

  /** Events come in order of completion, so going backwards their union grows only at its start. */
  private void addTiming(List<Event> all, double start) {
    long end = 0;
    long waiting = 0;
    long waitingSince = Long.MAX_VALUE;
    long readingSince = Long.MAX_VALUE;
    int readCount = 0;
    int serial = 0;
    for (int i = all.size() - 1; i >= 0; i--) {
      Event event = all.get(i);
      long from = micros(event.start() - start);
      long to = from + micros(event.latency());
      end = Math.max(end, to);
      waiting += Math.max(0, Math.min(to, waitingSince) - from);
      waitingSince = Math.min(waitingSince, from);
      if (event.type().reads()) {
        readCount++;
        // Rounding can make one read seem to end a microsecond after the next began.
        if (to - 1 <= readingSince) {
          serial++;
          readingSince = from;
        }
      }
    }
    duration.u32(end);
    idle.u32(Math.min(end, MAX_MICROS) - waiting);
    reads.u32(readCount);
    serialReads.u32(serial);
  }

  private void addMutations(Labelled labelled) {
    long bytes = 0;
    for (int i = 0; i < labelled.mutations.size(); i++) {
      Mutation mutation = labelled.mutations.get(i);
      mutationType.u8(mutation.type().code());
      mutationLabel.u16(labelled.mutationLabels.getInt(i));
      mutationKey.string(mutation.key());
      mutationEnd.string(mutation.end());
      mutationSize.u32(mutation.value().length());
      mutationValue.string(keepValues ? mutation.value() : Bytes.EMPTY);
      mutationIsRange.bool(labelled.mutationIsRange.get(i));
      bytes += mutation.key().length() + mutation.end().length() + mutation.value().length();
    }
    mutations.endRow(labelled.mutations.size());
    mutationCount.u32(labelled.mutations.size());
    writeBytes.u32(bytes);
  }

  private static long micros(double seconds) {
    return Math.max(0, Math.min((long) (seconds * 1e6 + 0.5), MAX_MICROS));
  }

  public int rows() {
    return block.rows();
  }

  public long events() {
    return events;
  }

  /** Its events and mutations. */
  public long keys() {
    return keys;
  }

  /** Whether more would take too much memory, to hold or to blame. */
  public boolean isFull() {
    return bytes() >= MAX_BYTES || lostRanges >= MAX_LOST_RANGES;
  }

  public long bytes() {
    return block.size();
  }

  private static final class Ranges {
    private final NativeBlock.Arrays arrays;
    private final Column label;
    private final Column begin;
    private final Column end;

    Ranges(NativeBlock.Arrays arrays, String kind) {
      this.arrays = arrays;
      this.label = arrays.column(kind + "_label", "UInt16");
      this.begin = arrays.column(kind + "_begin", "String");
      this.end = arrays.column(kind + "_end", "String");
    }

    void add(List<Range> ranges, IntList labels) {
      for (int i = 0; i < ranges.size(); i++) {
        label.u16(labels.getInt(i));
        begin.string(ranges.get(i).begin());
        end.string(ranges.get(i).end());
      }
      arrays.endRow(ranges.size());
    }
  }
}
