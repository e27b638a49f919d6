package io.fdblens.ingester.rollup;

import static io.fdblens.ingester.rollup.Rollup.CELLS;

import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A column of a rollup, with its value so far in each cell. */
interface Measure {
  /** Appends the cell's value to the column, and empties the cell. */
  void write(int cell);

  final class Sum implements Measure {
    private final long[] totals = new long[CELLS];
    private final Column column;

    Sum(NativeBlock rows, String name) {
      column = rows.column(name, "UInt64");
    }

    void add(int cell, long value) {
      totals[cell] += value;
    }

    void countIf(int cell, boolean condition) {
      add(cell, condition ? 1 : 0);
    }

    @Override
    public void write(int cell) {
      column.i64(totals[cell]);
      totals[cell] = 0;
    }
  }

  final class Max implements Measure {
    private final long[] values = new long[CELLS];
    private final Column column;

    Max(NativeBlock rows, String name) {
      column = rows.column(name, "UInt32");
    }

    void add(int cell, long value) {
      values[cell] = Math.max(values[cell], value);
    }

    @Override
    public void write(int cell) {
      column.u32(values[cell]);
      values[cell] = 0;
    }
  }

  /** The attempt with the greatest value. The greater id breaks a tie, as it does in the table. */
  final class Extreme implements Measure {
    private record Holder(long value, Bytes id, long startMicros) {}

    private static final Holder NOBODY = new Holder(0, Bytes.of(new byte[16]), 0);

    private final Holder[] holders = new Holder[CELLS];
    private final Column values = new Column();
    private final Column ids = new Column();
    private final Column starts = new Column();

    Extreme(NativeBlock rows, String name) {
      rows.field(name, "Tuple(UInt32, FixedString(16), DateTime)", values, ids, starts);
      Arrays.fill(holders, NOBODY);
    }

    void add(int cell, long value, Bytes id, long startMicros) {
      Holder holder = holders[cell];
      if (value > holder.value() || (value == holder.value() && id.compareTo(holder.id()) > 0)) {
        holders[cell] = new Holder(value, id, startMicros);
      }
    }

    @Override
    public void write(int cell) {
      values.u32(holders[cell].value());
      ids.fixed(holders[cell].id());
      starts.u32(holders[cell].startMicros() / 1_000_000);
      holders[cell] = NOBODY;
    }
  }

  /** Bin 0 is zero, and bin b holds the microseconds from 2^((b - 1) / 8) up to 2^(b / 8). */
  final class Histogram implements Measure {
    private static final double[] EIGHTHS =
        IntStream.range(1, 8).mapToDouble(i -> StrictMath.pow(2, i / 8.0)).toArray();

    private final Int2IntOpenHashMap[] cells = new Int2IntOpenHashMap[CELLS];
    private final Column offsets = new Column();
    private final Column bins = new Column();
    private final Column counts = new Column();
    private long total;

    Histogram(NativeBlock rows) {
      rows.field(
          "histogram", "Tuple(Array(UInt16), Array(UInt32))", offsets, bins, offsets, counts);
    }

    void add(int cell, long micros) {
      if (cells[cell] == null) {
        cells[cell] = new Int2IntOpenHashMap();
      }
      cells[cell].addTo(micros == 0 ? 0 : bin(micros), 1);
    }

    private static int bin(long micros) {
      long power = Long.highestOneBit(micros);
      int bin = 1 + 8 * Long.numberOfTrailingZeros(power);
      for (double eighth : EIGHTHS) {
        bin += micros >= eighth * power ? 1 : 0;
      }
      return bin;
    }

    @Override
    public void write(int cell) {
      int[] used = cells[cell].keySet().toIntArray();
      Arrays.sort(used);
      for (int bin : used) {
        bins.u16(bin);
        counts.u32(cells[cell].get(bin));
      }
      total += used.length;
      offsets.i64(total);
      cells[cell].clear();
    }
  }
}
