package io.fdblens.ingester.summary;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.traffic.Estimates;
import io.fdblens.ingester.traffic.Estimates.Total;
import io.fdblens.ingester.traffic.Estimates.Wait;
import io.fdblens.ingester.traffic.Latencies;
import java.util.HashMap;
import java.util.Map;

/** Weights a summary's rollup rows, and adds them up by transaction name for Prometheus. */
final class NameEstimates {
  private static final Map<Integer, Wait> WAITS =
      Map.of(
          EventType.GET_VERSION.code(), Wait.READ_VERSION,
          EventType.GET.code(), Wait.READ,
          EventType.GET_RANGE.code(), Wait.READ,
          EventType.COMMIT.code(), Wait.COMMIT);

  final Map<Integer, Estimates> byName = new HashMap<>();

  /** Give it the rows of one step only. */
  void add(SummaryRow row) {
    Wait wait =
        row.kind == Kind.ATTEMPT
            ? Wait.ATTEMPT
            : row.kind == Kind.OPERATION ? WAITS.get(row.code) : null;
    if (wait == null) {
      return;
    }
    double rate = row.dimensions.sampleRate();
    double weight = rate == 0 ? 0 : 1 / rate;
    Estimates estimates = byName.computeIfAbsent(row.dimensions.name(), unused -> new Estimates());
    Latencies latencies = estimates.latencies(wait);
    row.histogram.forEach(
        (bin, count) -> latencies.addCount(Histogram.powerAbove(bin), weight * count));
    latencies.addTime(weight * row.time);
    if (wait == Wait.ATTEMPT) {
      addAttempts(row, weight, estimates);
    }
  }

  private static void addAttempts(SummaryRow row, double weight, Estimates estimates) {
    double attempts = weight * row.sampled;
    estimates.add(Total.SAMPLES, (double) row.sampled);
    estimates.add(Total.ATTEMPTS, attempts);
    estimates.add(Total.READ_BYTES, weight * row.bytes);
    if ((row.code & Rollups.COMMITTED) != 0) {
      estimates.add(Total.COMMITS, attempts);
      estimates.add(Total.WRITTEN_BYTES, weight * row.writeBytes);
    } else if (row.errorCode != 0) {
      estimates.add(
          row.errorCode == Event.NOT_COMMITTED ? Total.CONFLICTS : Total.ERRORS, attempts);
    }
  }
}
