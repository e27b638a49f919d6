package io.fdblens.ingester.traffic;

import java.util.EnumMap;
import java.util.Map;

/** What some attempts add up to, each weighted by the rate that it was sampled at. */
public final class Estimates {
  /** What is counted. */
  public enum Total {
    /** The attempts that were sampled. This one is not weighted. */
    SAMPLES,
    ATTEMPTS,
    COMMITS,
    CONFLICTS,
    ERRORS,
    READ_BYTES,
    WRITTEN_BYTES
  }

  /** What is timed. */
  public enum Wait {
    ATTEMPT,
    READ_VERSION,
    READ,
    COMMIT
  }

  private final Map<Total, Double> totals = new EnumMap<>(Total.class);
  private final Map<Wait, Latencies> latencies = new EnumMap<>(Wait.class);

  public double get(Total total) {
    return totals.getOrDefault(total, 0.0);
  }

  public void add(Total total, double amount) {
    totals.merge(total, amount, Double::sum);
  }

  public Latencies latencies(Wait wait) {
    return latencies.computeIfAbsent(wait, unused -> new Latencies());
  }

  void add(Estimates other) {
    other.totals.forEach(this::add);
    other.latencies.forEach((wait, times) -> latencies(wait).add(times));
  }
}
