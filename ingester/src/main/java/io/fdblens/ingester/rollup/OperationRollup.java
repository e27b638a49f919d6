package io.fdblens.ingester.rollup;

import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.block.NativeBlock;

/** Events, each at its own start. */
public final class OperationRollup extends Rollup {
  private final Measure.Sum bytes = sum("bytes");
  private final Measure.Sum latency = sum("latency_us");
  private final Measure.Max slowest = measure(rows -> new Measure.Max(rows, "max_latency_us"));
  private final Measure.Histogram histogram = measure(Measure.Histogram::new);

  public OperationRollup() {
    super("label", "op_type", "error_code");
  }

  @Override
  void add(NativeBlock block) {
    Attempts attempts = new Attempts(block);
    Cursor events = block.lengths("op_type");
    Cursor types = block.values("op_type");
    Cursor offsets = block.values("op_offset_us");
    Cursor latencies = block.values("op_latency_us");
    Cursor sizes = block.values("op_size");
    Cursor errors = block.values("op_error");
    Cursor labels = block.values("op_label");
    for (int row = 0; row < block.rows(); row++) {
      long start = attempts.next();
      for (int left = events.length(); left > 0; left--) {
        int cell = count(start + offsets.u32(), labels.u16(), types.u8(), errors.u16(), 0);
        long micros = latencies.u32();
        bytes.add(cell, sizes.u32());
        latency.add(cell, micros);
        slowest.add(cell, micros);
        histogram.add(cell, micros);
      }
    }
  }
}
