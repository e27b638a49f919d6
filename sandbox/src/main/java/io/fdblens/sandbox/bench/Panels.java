package io.fdblens.sandbox.bench;

import static io.fdblens.sandbox.bench.ResultTable.verdict;
import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.report.ReportScope;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every query of the dashboards and reports over 30 days, as the dashboard's role. */
record Panels(InputCache cache, long events, ResultTable targets) {
  static final Duration SPAN = Duration.ofDays(30);

  Input input() {
    double density = events / Traffic.SHOP_EVENTS / SPAN.toSeconds();
    return cache.input(Traffic.of(Workload.SHOP, events).withDensity(density));
  }

  /** The history as the ingester stores it, under this build's views. */
  BenchDatabase open() {
    return cache.ingested("fdblens-" + events, this::input);
  }

  private ScratchDirectory plain() {
    return cache.keep(
        "plain-" + events,
        directory -> {
          try (BenchDatabase database = new BenchDatabase(directory)) {
            new PlainLayout(database).loadInBulk(input());
            database.settle();
          }
        });
  }

  ResultTable measure() {
    ResultTable table = new ResultTable("Query", "fdblens", "Plain layout", "Ratio");
    Map<String, Timing> timings = new LinkedHashMap<>();
    DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
    double ourTotal = 0;
    double plainTotal = 0;
    try (BenchDatabase ours = open();
        BenchDatabase plain = new BenchDatabase(plain())) {
      plain.settle();
      JsonNode history = ours.history();
      Instant since = Instant.ofEpochSecond(history.get("since").asLong());
      Instant until = Instant.ofEpochSecond(history.get("until").asLong());
      Instant release = until.minus(SPAN.dividedBy(4));
      ReportScope scope = new ReportScope(input().cluster(), since, until, release, Map.of(), 10);
      for (Query query : Query.all(scope, history.get("attempt").asText())) {
        Timing timing = Timing.of(ours, query.sql(), query.parameters());
        timings.put(query.name(), timing);
        if (query.plain() == null) {
          table.add(query.name(), timing.toString(), "", "");
          continue;
        }
        Timing baseline = Timing.of(plain, query.plain(), scope.parameters());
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
          "%.1f B".formatted((double) BenchDatabase.total(ours.bytes()) / events),
          "%.1f B".formatted((double) BenchDatabase.total(plain.bytes()) / events),
          "");
    }
    targets.add(
        "%d overview panels over those events".formatted(ratios.getCount()),
        "30× in all, and 10× each",
        "%.2f s in all".formatted(ourTotal),
        "%.2f s in all".formatted(plainTotal),
        "%.1f× (%.1f× to %.1f×), %s"
            .formatted(
                plainTotal / ourTotal,
                ratios.getMin(),
                ratios.getMax(),
                verdict(plainTotal / ourTotal >= 30 && ratios.getMin() >= 10)));
    Timing findings = requireNonNull(timings.get("overview: Findings"));
    targets.add(
        "Findings over those events",
        "under 0.3 s",
        findings.toString(),
        "",
        verdict(findings.seconds() < 0.3));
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
}
