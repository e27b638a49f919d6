package io.fdblens.cli;

import com.google.common.base.Ascii;
import io.fdblens.ingester.traffic.Estimates;
import io.fdblens.ingester.traffic.Estimates.Total;
import io.fdblens.ingester.traffic.Estimates.Wait;
import io.fdblens.ingester.traffic.Latencies;
import io.fdblens.ingester.traffic.TrafficByName;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * Shows a cluster's estimated traffic to Prometheus. It bypasses Micrometer, whose histograms
 * cannot weight their samples.
 */
record TrafficCollector(String cluster, TrafficByName traffic) implements MultiCollector {
  private static final String PREFIX = "fdblens_transaction_";

  @Override
  public MetricSnapshots collect() {
    Map<String, Estimates> byName = traffic.snapshot();
    MetricSnapshots.Builder metrics = MetricSnapshots.builder().metricSnapshot(latencies(byName));
    for (Total total : Total.values()) {
      metrics.metricSnapshot(counter(total, byName));
    }
    return metrics.build();
  }

  private CounterSnapshot counter(Total total, Map<String, Estimates> byName) {
    CounterSnapshot.Builder counter =
        CounterSnapshot.builder().name(PREFIX + Ascii.toLowerCase(total.name())).help(help(total));
    byName.forEach(
        (name, estimates) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(labels(name))
                    .value(estimates.get(total))
                    .build()));
    return counter.build();
  }

  private HistogramSnapshot latencies(Map<String, Estimates> byName) {
    HistogramSnapshot.Builder histogram =
        HistogramSnapshot.builder()
            .name(PREFIX + "latency_seconds")
            .help("Estimated latency of whole attempts, read versions, reads and commits");
    byName.forEach(
        (name, estimates) -> {
          for (Wait wait : Wait.values()) {
            Latencies latencies = estimates.latencies(wait);
            long[] counts = DoubleStream.of(latencies.counts()).mapToLong(Math::round).toArray();
            histogram.dataPoint(
                HistogramDataPointSnapshot.builder()
                    .labels(labels(name).add("operation", Ascii.toLowerCase(wait.name())))
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(Latencies.bounds(), counts))
                    .sum(latencies.seconds())
                    .build());
          }
        });
    return histogram.build();
  }

  private Labels labels(String name) {
    return Labels.of("cluster", cluster, "name", name);
  }

  private static String help(Total total) {
    return switch (total) {
      case SAMPLES -> "Sampled attempts, from which the estimates are made";
      case ATTEMPTS -> "Estimated attempts, retries included";
      case COMMITS -> "Estimated commits that succeeded";
      case CONFLICTS -> "Estimated commits that lost a conflict";
      case ERRORS -> "Estimated attempts that failed for another reason";
      case READ_BYTES -> "Estimated bytes read";
      case WRITTEN_BYTES -> "Estimated bytes of committed mutations";
    };
  }
}
