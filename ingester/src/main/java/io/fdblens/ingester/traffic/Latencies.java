package io.fdblens.ingester.traffic;

import java.util.stream.IntStream;

/**
 * A weighted histogram. Its buckets end at the powers of two from 512 µs to 4.2 s, and the last has
 * no end.
 */
public final class Latencies {
  private static final int FIRST_POWER = 9;
  private static final int BUCKETS = 15;

  private final double[] counts = new double[BUCKETS];
  private double micros;

  /** Counts times of up to 2^power microseconds. */
  public void addCount(int power, double count) {
    counts[Math.max(0, Math.min(power - FIRST_POWER, BUCKETS - 1))] += count;
  }

  public void addTime(double moreMicros) {
    micros += moreMicros;
  }

  void add(Latencies other) {
    for (int i = 0; i < BUCKETS; i++) {
      counts[i] += other.counts[i];
    }
    micros += other.micros;
  }

  /** Where each bucket ends, in seconds. */
  public static double[] bounds() {
    return IntStream.range(0, BUCKETS)
        .mapToDouble(
            i -> i == BUCKETS - 1 ? Double.POSITIVE_INFINITY : (1L << (FIRST_POWER + i)) / 1e6)
        .toArray();
  }

  /** The count of each bucket, not cumulative. */
  public double[] counts() {
    return counts.clone();
  }

  public double seconds() {
    return micros / 1e6;
  }
}
