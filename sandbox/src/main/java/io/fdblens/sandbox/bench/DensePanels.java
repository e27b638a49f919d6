package io.fdblens.sandbox.bench;

import static io.fdblens.sandbox.bench.ResultTable.verdict;
import static java.util.Comparator.comparingDouble;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.fdblens.cli.report.ReportScope;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Every query of the dashboards and reports over the newest minutes of dense traffic, beside the
 * same query at a tenth of the density.
 *
 * @param density sampled attempts a second
 */
record DensePanels(InputCache cache, int density, ResultTable targets) {
  private static final Duration SPAN = Duration.ofMinutes(15);
  private static final List<Duration> WINDOWS = List.of(Duration.ofMinutes(5), SPAN);

  private record Pair(String name, Timing sparse, Timing dense) {
    double growth() {
      return dense.seconds() / sparse.seconds();
    }
  }

  ResultTable measure() {
    ResultTable table =
        new ResultTable("Query", "Window", perSecond(density / 10), perSecond(density), "Ratio");
    try (BenchDatabase sparse = open(density / 10);
        BenchDatabase dense = open(density)) {
      for (Duration window : WINDOWS) {
        String minutes = window.toMinutes() + " minutes";
        List<Pair> pairs =
            Streams.zip(
                    queries(sparse, window).stream(),
                    queries(dense, window).stream(),
                    (few, many) -> new Pair(many.name(), time(sparse, few), time(dense, many)))
                .toList();
        for (Pair pair : pairs) {
          table.add(
              pair.name(),
              minutes,
              pair.sparse().toString(),
              pair.dense().toString(),
              "%.1f×".formatted(pair.growth()));
        }
        String what = "All %d queries over %s".formatted(pairs.size(), minutes);
        judge(what + " at " + perSecond(density), pairs, pair -> pair.dense().seconds(), 1, " s");
        judge(what + ", against a tenth of that density", pairs, Pair::growth, 2, "×");
      }
    }
    return table;
  }

  private void judge(
      String what, List<Pair> pairs, ToDoubleFunction<Pair> figure, int limit, String unit) {
    Pair worst = Collections.max(pairs, comparingDouble(figure));
    long over = pairs.stream().mapToDouble(figure).filter(value -> value >= limit).count();
    targets.add(
        what,
        "under " + limit + unit,
        "worst %.2f%s, %s".formatted(figure.applyAsDouble(worst), unit, worst.name()),
        "",
        "%d over, %s".formatted(over, verdict(over == 0)));
  }

  /** Generated traffic has no shard map, and the queries about servers would have nothing to do. */
  private BenchDatabase open(int attemptsPerSecond) {
    long events = (long) (attemptsPerSecond * SPAN.toSeconds() * Traffic.SHOP_EVENTS);
    Traffic traffic = Traffic.of(Workload.SHOP, events).withDensity(attemptsPerSecond);
    BenchDatabase database =
        cache.ingested("fdblens-dense-" + attemptsPerSecond, () -> cache.input(traffic));
    StatementAdapter.split(Sql.load("sandbox/bench/shard_map"))
        .forEach(sql -> database.client.execute(sql, Map.of()));
    return database;
  }

  private static List<Query> queries(BenchDatabase database, Duration window) {
    JsonNode history = database.history();
    Instant until = Instant.ofEpochSecond(history.get("until").asLong());
    Instant release = until.minus(window.dividedBy(2));
    String cluster = history.get("cluster").asText();
    return Query.all(
        new ReportScope(cluster, until.minus(window), until, release, Map.of(), 10),
        history.get("attempt").asText());
  }

  private static Timing time(BenchDatabase database, Query query) {
    return Timing.of(database, query.sql(), query.parameters());
  }

  private static String perSecond(int attempts) {
    return "%,d attempts/s".formatted(attempts);
  }
}
