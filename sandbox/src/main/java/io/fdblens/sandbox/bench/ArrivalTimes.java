package io.fdblens.sandbox.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import io.fdblens.core.clickhouse.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Times records from their flush until a query finds them. */
final class ArrivalTimes {
  private static final Duration GIVE_UP = Duration.ofSeconds(45);

  private final BenchDatabase database;
  private final Map<String, Stopwatch> waiting = new ConcurrentHashMap<>();
  private final List<Double> seconds = new ArrayList<>();

  ArrivalTimes(BenchDatabase database) {
    this.database = database;
  }

  /** Any thread may call it. */
  void flushed(String id) {
    waiting.put(id, Stopwatch.createStarted());
  }

  /** Looks for the records, and returns whether some have yet to arrive. */
  boolean poll() {
    Map<String, ?> ids = Map.of("ids", List.copyOf(waiting.keySet()));
    for (JsonNode stored : database.client.query(Sql.load("sandbox/bench/stored"), ids)) {
      Stopwatch waited = requireNonNull(waiting.remove(stored.get("id").asText()));
      seconds.add(waited.elapsed().toMillis() / 1000.0);
    }
    if (waiting.values().stream().anyMatch(waited -> waited.elapsed().compareTo(GIVE_UP) > 0)) {
      throw new IllegalStateException(waiting.size() + " flushes have not reached ClickHouse");
    }
    return !waiting.isEmpty();
  }

  void report(String what, ResultTable targets) {
    double p99 = Quantiles.percentiles().index(99).compute(seconds);
    targets.add(
        what,
        "p99 under 5 s",
        "p99 %.1f s (median %.1f s, %d flushes)"
            .formatted(p99, Quantiles.median().compute(seconds), seconds.size()),
        "",
        ResultTable.verdict(p99 < 5));
  }
}
