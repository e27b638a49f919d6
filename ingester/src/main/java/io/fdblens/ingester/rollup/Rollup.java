package io.fdblens.ingester.rollup;

import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Sums attempts into the rows of one rollup table, by ticks of 10 s. A row is summed in a numbered
 * cell. When the cells run out they are written and used again, so a row can come in several
 * pieces, which the table adds up.
 */
public abstract class Rollup {
  static final int CELLS = 4096;
  private static final long TICK_MICROS = 10_000_000;

  private record Series(int tick, int origin, long dimensions) {
    /** The default would give neighbouring ticks and labels the same few hashes. */
    @Override
    public int hashCode() {
      return Long.hashCode(HashCommon.mix(HashCommon.mix(dimensions) + tick) + origin);
    }
  }

  private record Origin(Bytes datacenter, double sampleRate) {}

  private final NativeBlock block = new NativeBlock();
  private final Column bucket = block.column("bucket", "UInt32");
  private final Column datacenter = block.column("datacenter", "String");
  private final Column sampleRate = block.column("sample_rate", "Float64");
  private final List<Column> dimensions = new ArrayList<>();
  private final List<Measure> measures = new ArrayList<>();
  private final Measure.Sum sampled = sum("sampled");

  private final Map<Series, Integer> cells = new HashMap<>();
  private final Map<Origin, Integer> origins = new HashMap<>();
  private Origin origin = new Origin(Bytes.EMPTY, -1);
  private int originNumber;

  /** Up to four columns of 16 bits tell rows apart, besides the tick, data centre and rate. */
  Rollup(String... dimensions) {
    for (String name : dimensions) {
      this.dimensions.add(block.column(name, "UInt16"));
    }
  }

  /** The blocks have the columns of the {@code attempts} table. */
  public final NativeBlock of(List<NativeBlock> attempts) {
    attempts.forEach(this::add);
    write();
    return block;
  }

  abstract void add(NativeBlock attempts);

  final Measure.Sum sum(String name) {
    return measure(rows -> new Measure.Sum(rows, name));
  }

  final <T extends Measure> T measure(Function<NativeBlock, T> kind) {
    T measure = kind.apply(block);
    measures.add(measure);
    return measure;
  }

  /** Steps through a block's attempts. Each step says whose counts follow. */
  final class Attempts {
    private final Cursor starts;
    private final Cursor datacenters;
    private final Cursor rates;

    Attempts(NativeBlock attempts) {
      starts = attempts.values("start_time");
      datacenters = attempts.values("datacenter");
      rates = attempts.values("sample_rate");
    }

    /** Returns the attempt's start in Unix microseconds. */
    long next() {
      Bytes from = datacenters.string();
      double rate = rates.f64();
      if (rate != origin.sampleRate() || !from.equals(origin.datacenter())) {
        origin = new Origin(from, rate);
        originNumber = origins.computeIfAbsent(origin, unused -> origins.size());
      }
      return starts.i64();
    }
  }

  /** Counts one sample, and returns its cell. Dimensions that the rollup lacks are 0. */
  final int count(long micros, int first, int second, int third, int fourth) {
    long packed = first | (long) second << 16 | (long) third << 32 | (long) fourth << 48;
    Series series = new Series((int) (micros / TICK_MICROS), originNumber, packed);
    Integer known = cells.get(series);
    int cell = known == null ? open(series) : known;
    sampled.add(cell, 1);
    return cell;
  }

  private int open(Series series) {
    if (cells.size() == CELLS) {
      write();
    }
    bucket.u32(series.tick() * TICK_MICROS / 1_000_000);
    datacenter.string(origin.datacenter());
    sampleRate.f64(origin.sampleRate());
    for (int i = 0; i < dimensions.size(); i++) {
      dimensions.get(i).u16((int) (series.dimensions() >>> (16 * i)));
    }
    cells.put(series, cells.size());
    return cells.size() - 1;
  }

  private void write() {
    for (Measure measure : measures) {
      for (int cell = 0; cell < cells.size(); cell++) {
        measure.write(cell);
      }
    }
    block.addRows(cells.size());
    cells.clear();
  }
}
