package io.fdblens.ingester.summary;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Bin 0 is zero, and bin b holds the microseconds from 2^((b - 1) / 8) up to 2^(b / 8). */
final class Histogram {
  private static final double[] EIGHTHS =
      IntStream.range(1, 8).mapToDouble(i -> StrictMath.pow(2, i / 8.0)).toArray();

  /** Latencies lie close together, so only the bins from the least to the greatest are held. */
  private int[] counts = {};

  private int first;

  interface Visitor {
    void visit(int bin, int count);
  }

  void add(long micros) {
    addToBin(micros == 0 ? 0 : bin(micros));
  }

  void addToBin(int bin) {
    if (counts.length == 0) {
      first = bin;
    }
    if (bin < first) {
      int[] grown = new int[counts.length + first - bin];
      System.arraycopy(counts, 0, grown, first - bin, counts.length);
      counts = grown;
      first = bin;
    } else if (bin >= first + counts.length) {
      counts = Arrays.copyOf(counts, bin - first + 1);
    }
    counts[bin - first]++;
  }

  /** Visits the bins that are not empty, in order. */
  void forEach(Visitor visitor) {
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        visitor.visit(first + i, counts[i]);
      }
    }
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
