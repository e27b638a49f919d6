package io.fdblens.sandbox.bench;

import static io.fdblens.sandbox.bench.Table.verdict;
import static java.util.Comparator.comparingDouble;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.Quantiles;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.ReportScope;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.grafana.GrafanaQuery;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every query of the dashboards and reports over 30 days, as the dashboard's role. */
record Panels(InputCache cache, long events, Table targets) {
  static final Duration SPAN = Duration.ofDays(30);
  private static final int RUNS = 3;

  private record Query(
      String name, String sql, Map<String, ?> parameters, @Nullable String plain) {}

  /** Medians. A query that the server refused takes for ever. */
  private record Timing(double seconds, double cpuSeconds, String refusal) {
    @Override
    public String toString() {
      return refusal.isEmpty()
          ? "%,.0f ms (CPU %,.0f)".formatted(1000 * seconds, 1000 * cpuSeconds)
          : refusal;
    }
  }

  Input input() {
    double density = events / Traffic.SHOP_EVENTS / SPAN.toSeconds();
    return cache.input(Traffic.of(Workload.SHOP, events).withDensity(density));
  }

  /** The history as the ingester stores it, under this build's views. */
  Database open() {
    Database database = new Database(ours());
    database.renewViews();
    database.settle();
    return database;
  }

  private ScratchDirectory ours() {
    return cache.keep(
        "fdblens-" + events,
        directory -> {
          try (Database database = new Database(directory)) {
            Run.of(directory, input().ingest(database, directory));
            database.settle();
          }
        });
  }

  private ScratchDirectory plain() {
    return cache.keep(
        "plain-" + events,
        directory -> {
          try (Database database = new Database(directory)) {
            new PlainLayout(database).loadInBulk(input());
            database.settle();
          }
        });
  }

  Table measure() {
    Table table = new Table("Query", "fdblens", "Plain layout", "Ratio");
    Map<String, Timing> timings = new LinkedHashMap<>();
    DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
    double ourTotal = 0;
    double plainTotal = 0;
    try (Database ours = open();
        Database plain = new Database(plain())) {
      plain.settle();
      JsonNode history = ours.client.query(Sql.load("sandbox/bench/history"), Map.of()).get(0);
      Instant since = Instant.ofEpochSecond(history.get("since").asLong());
      Instant until = Instant.ofEpochSecond(history.get("until").asLong());
      Instant release = until.minus(SPAN.dividedBy(4));
      ReportScope scope = new ReportScope(input().cluster(), since, until, release, Map.of(), 10);
      for (Query query : queries(scope, history.get("attempt").asText())) {
        Timing timing = time(ours, query.sql(), query.parameters());
        timings.put(query.name(), timing);
        if (query.plain() == null) {
          table.add(query.name(), timing.toString(), "", "");
          continue;
        }
        Timing baseline = time(plain, query.plain(), scope.parameters());
        double ratio = baseline.seconds() / timing.seconds();
        table.add(query.name(), timing.toString(), baseline.toString(), "%.1f×".formatted(ratio));
        if (query.name().startsWith("overview")) {
          ratios.accept(ratio);
          ourTotal += timing.seconds();
          plainTotal += baseline.seconds();
        }
      }
      targets.add(
          "Disk an event, %,d events in 30 days".formatted(events),
          "none at this density",
          "%.1f B".formatted((double) Database.total(ours.bytes()) / events),
          "%.1f B".formatted((double) Database.total(plain.bytes()) / events),
          "");
    }
    targets.add(
        "%d overview panels over those events".formatted(ratios.getCount()),
        "each 10× or more",
        "%.2f s in all".formatted(ourTotal),
        "%.2f s in all".formatted(plainTotal),
        "%.1f× (%.1f× to %.1f×), %s"
            .formatted(
                plainTotal / ourTotal,
                ratios.getMin(),
                ratios.getMax(),
                verdict(ratios.getMin() >= 10)));
    var slowest = Collections.max(timings.entrySet(), comparingDouble(e -> e.getValue().seconds()));
    long slow = timings.values().stream().filter(timing -> timing.seconds() >= 1).count();
    targets.add(
        "All %d queries over those events".formatted(timings.size()),
        "under 1 s, in the role's memory",
        "slowest %s, %s".formatted(slowest.getValue(), slowest.getKey()),
        "",
        "%d over, %s".formatted(slow, verdict(slow == 0)));
    return table;
  }

  /** A query that several dashboards share is listed once. */
  private static List<Query> queries(ReportScope scope, String attempt) {
    Map<String, String> plain = PlainLayout.questions();
    Map<String, List<String>> values =
        Map.of("cluster", List.of(scope.cluster()), "attempt", List.of(attempt));
    Map<String, Query> queries = new LinkedHashMap<>();
    for (GrafanaQuery query : GrafanaQuery.all()) {
      if (query.kind() == GrafanaQuery.Kind.ALERT) {
        continue; // It asks about the present, and the history ends before that.
      }
      String sql = query.expand(scope.since(), scope.until(), values);
      boolean compared = List.of("overview", "keys").contains(query.dashboard());
      Query timed =
          new Query(query.toString(), sql, Map.of(), compared ? plain.get(query.title()) : null);
      queries.merge(sql, timed, (first, later) -> later.plain() == null ? first : later);
    }
    List<Query> all = new ArrayList<>(queries.values());
    for (Question question : Question.ofReport()) {
      all.add(new Query("report: " + question.id(), question.sql(), scope.parameters(), null));
    }
    for (Question question : Question.ofCompare()) {
      all.add(new Query("compare: " + question.id(), question.sql(), scope.parameters(), null));
    }
    return all;
  }

  private static Timing time(Database database, String sql, Map<String, ?> parameters) {
    double[] seconds = new double[RUNS];
    double[] cpu = new double[RUNS];
    try (ClickHouse dashboard = database.asDashboard()) {
      for (int run = 0; run < RUNS; run++) {
        double cpuBefore = database.cpuSeconds();
        long began = System.nanoTime();
        dashboard.query(
            sql,
            parameters,
            ClickHouseFormat.Native,
            answer -> answer.transferTo(OutputStream.nullOutputStream()));
        seconds[run] = (System.nanoTime() - began) / 1e9;
        cpu[run] = database.cpuSeconds() - cpuBefore;
      }
    } catch (Problem refused) {
      return new Timing(Double.POSITIVE_INFINITY, 0, "refused: " + refused.getMessage());
    }
    return new Timing(Quantiles.median().compute(seconds), Quantiles.median().compute(cpu), "");
  }
}
