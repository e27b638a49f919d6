package io.fdblens.ingester.rollup;

import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.source.Bytes;

/** Attempts, at their start. */
public final class ShapeRollup extends Rollup {
  private static final long LARGE_BYTES = 1_000_000;
  private static final long LONG_MICROS = 2_500_000;
  private static final long SERIAL_READS = 20;

  private final Measure.Sum duration = sum("duration_us");
  private final Measure.Sum waiting = sum("waiting_us");
  private final Measure.Histogram histogram = measure(Measure.Histogram::new);
  private final Measure.Sum reads = sum("reads");
  private final Measure.Sum serialReads = sum("serial_reads");
  private final Measure.Sum readBytes = sum("read_bytes");
  private final Measure.Sum mutations = sum("mutation_count");
  private final Measure.Sum writeBytes = sum("write_bytes");
  private final Measure.Sum large = sum("large");
  private final Measure.Sum lengthy = sum("long");
  private final Measure.Sum serial = sum("serial");
  private final Measure.Sum wideClearing = sum("wide_clearing");
  private final Measure.Sum directoryReading = sum("directory_reading");
  private final Measure.Extreme slowest = extreme("slowest");
  private final Measure.Extreme largest = extreme("largest");
  private final Measure.Extreme mostSerial = extreme("most_serial");
  private final Measure.Extreme mostWide = extreme("most_wide");

  public ShapeRollup() {
    super("label", "shape", "committed", "error_code");
  }

  private Measure.Extreme extreme(String name) {
    return measure(rows -> new Measure.Extreme(rows, name));
  }

  @Override
  void add(NativeBlock block) {
    Attempts attempts = new Attempts(block);
    Cursor ids = block.values("transaction_id");
    Cursor labels = block.values("label");
    Cursor shapes = block.values("shape");
    Cursor outcomes = block.values("committed");
    Cursor errors = block.values("error_code");
    Cursor durations = block.values("duration_us");
    Cursor idles = block.values("idle_us");
    Cursor readCounts = block.values("reads");
    Cursor chains = block.values("serial_reads");
    Cursor directoryReads = block.values("directory_reads");
    Cursor mutationCounts = block.values("mutation_count");
    Cursor writeSizes = block.values("write_bytes");
    Cursor wideClears = block.values("wide_clears");
    Cursor events = block.lengths("op_type");
    Cursor types = block.values("op_type");
    Cursor sizes = block.values("op_size");
    for (int row = 0; row < block.rows(); row++) {
      int shape = shapes.u16();
      if (shape == 0) {
        // The manifest, which is the last row.
        return;
      }
      long start = attempts.next();
      int cell = count(start, labels.u16(), shape, outcomes.u8(), errors.u16());
      Bytes id = ids.fixed(16);

      long micros = durations.u32();
      duration.add(cell, micros);
      waiting.add(cell, micros - idles.u32());
      histogram.add(cell, micros);
      lengthy.countIf(cell, micros >= LONG_MICROS);
      slowest.add(cell, micros, id, start);

      long chain = chains.u32();
      reads.add(cell, readCounts.u32());
      readBytes.add(cell, bytesRead(events.length(), types, sizes));
      directoryReading.countIf(cell, directoryReads.u32() > 0);
      serialReads.add(cell, chain);
      if (chain >= SERIAL_READS) {
        serial.add(cell, 1);
        mostSerial.add(cell, chain, id, start);
      }

      long written = writeSizes.u32();
      long wide = wideClears.u32();
      mutations.add(cell, mutationCounts.u32());
      writeBytes.add(cell, written);
      large.countIf(cell, written >= LARGE_BYTES);
      if (written > 0) {
        largest.add(cell, written, id, start);
      }
      if (wide > 0) {
        wideClearing.add(cell, 1);
        mostWide.add(cell, wide, id, start);
      }
    }
  }

  private static long bytesRead(int events, Cursor types, Cursor sizes) {
    long bytes = 0;
    for (int i = 0; i < events; i++) {
      int type = types.u8();
      long size = sizes.u32();
      bytes += type == EventType.GET.code() || type == EventType.GET_RANGE.code() ? size : 0;
    }
    return bytes;
  }
}
