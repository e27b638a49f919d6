package io.fdblens.ingester.summary;

import java.util.stream.IntStream;

/** Bin 0 is zero, and bin b holds the microseconds from 2^((b - 1) / 8) up to 2^(b / 8). */
final class Histogram {
  private static final double[] EIGHTHS =
      IntStream.range(1, 8).mapToDouble(i -> StrictMath.pow(2, i / 8.0)).toArray();

  private static final int[] NO_COUNTS = {};

  /** How many bins are added at once. */
  private static final int GROWTH = 16;

  /** Latencies lie close together, so only the bins around those in use are held. */
  private int[] counts = NO_COUNTS;

  private int first;

  interface Visitor {
    void visit(int bin, int count);
  }

  void add(long micros) {
    addToBin(micros == 0 ? 0 : bin(micros), 1);
  }

  void add(Histogram other) {
    other.forEach(this::addToBin);
  }

  void addToBin(int bin, int count) {
    if (bin < first || bin >= first + counts.length) {
      growTo(bin - bin % GROWTH);
    }
    counts[bin - first] += count;
  }

  private void growTo(int bin) {
    first = counts.length == 0 ? bin : first;
    int from = Math.min(first, bin);
    int[] grown = new int[Math.max(first + counts.length, bin + GROWTH) - from];
    System.arraycopy(counts, 0, grown, first - from, counts.length);
    counts = grown;
    first = from;
  }

  /** Visits the bins that are not empty, in order. */
  void forEach(Visitor visitor) {
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        visitor.visit(first + i, counts[i]);
      }
    }
  }

  /** The least power of two that the bin's microseconds do not exceed. */
  static int powerAbove(int bin) {
    return (bin + 7) / 8;
  }

  private static int bin(long micros) {
    long power = Long.highestOneBit(micros);
    int bin = 1 + 8 * Long.numberOfTrailingZeros(power);
    for (double eighth : EIGHTHS) {
      bin += micros >= eighth * power ? 1 : 0;
    }
    return bin;
  }
}
