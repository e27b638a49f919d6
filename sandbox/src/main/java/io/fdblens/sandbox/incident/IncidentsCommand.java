package io.fdblens.sandbox.incident;

import com.google.common.collect.Lists;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.incident.FindingsScorer.Healthy;
import io.fdblens.sandbox.incident.FindingsScorer.Result;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "incidents",
    showDefaultValues = true,
    description = {
      "Score the findings and the gate on made-up traffic, with and without incidents.",
      "Exits with 1 if under 95%% of the causes come first, or 1%% of healthy runs raise an alarm."
    })
public final class IncidentsCommand implements Callable<Integer> {
  private static final int TRIES = 10;

  @Option(names = "--runs", description = "Runs of each incident.")
  private int runs = 20;

  @Option(names = "--healthy", description = "Healthy runs, each with a report and a comparison.")
  private int healthy = 500;

  @Option(
      names = "--samples",
      split = ",",
      description = "Find the smallest regressions that the gate sees with so many samples a side.")
  private List<Integer> samples = List.of();

  @Option(names = "--seed", description = "The first seed.")
  private long seed = 1000;

  @Override
  public Integer call() {
    try (ScratchDirectory directory = ScratchDirectory.temporary();
        LocalClickHouse server =
            LocalClickHouse.start(directory.path(), LocalClickHouse.Options.defaults())) {
      Endpoint endpoint = Endpoint.open(server.url(), "incidents");
      Schema.migrate(endpoint, Topology.SINGLE);
      FindingsScorer scorer = new FindingsScorer(endpoint);
      boolean found = runs == 0 || scoreIncidents(scorer);
      boolean quiet = healthy == 0 || scoreHealthy(scorer);
      for (int count : samples) {
        for (Regression regression : Regression.values()) {
          System.out.printf(
              "%d samples. %s: %s%n", count, regression.title, smallest(scorer, regression, count));
        }
      }
      return found && quiet ? 0 : 1;
    }
  }

  private boolean scoreIncidents(FindingsScorer scorer) {
    long right = 0;
    long first = seed;
    for (Incident incident : Incident.values()) {
      long named =
          countRight(
              LongStream.range(first, first + runs)
                  .parallel()
                  .mapToObj(one -> scorer.incident(incident, one))
                  .toList());
      System.out.printf("%s: named first in %d of %d runs%n", incident, named, runs);
      right += named;
      first += runs;
    }
    System.out.printf("All incidents: named first in %d of %d runs%n", right, first - seed);
    return right >= 0.95 * (first - seed);
  }

  /** Prints the score so far after every few runs. */
  private boolean scoreHealthy(FindingsScorer scorer) {
    List<Long> seeds = LongStream.range(seed, seed + healthy).boxed().toList();
    long runsDone = 0;
    long alarms = 0;
    long anyFindings = 0;
    long failures = 0;
    for (List<Long> some : Lists.partition(seeds, 25)) {
      List<Healthy> results = some.parallelStream().map(scorer::healthy).toList();
      runsDone += some.size();
      alarms += some.size() - countRight(results.stream().map(Healthy::report).toList());
      anyFindings += results.stream().filter(Healthy::hasFinding).count();
      failures += some.size() - countRight(results.stream().map(Healthy::gate).toList());
      System.out.printf(
          "Of %d healthy runs, %d had a medium or high finding, %d had any, and %d did not pass the gate%n",
          runsDone, alarms, anyFindings, failures);
    }
    return Math.max(alarms, failures) < 0.01 * healthy;
  }

  /** The smallest size that is seen nine times in ten. */
  private String smallest(FindingsScorer scorer, Regression regression, int count) {
    for (double size : regression.sizes) {
      int missed = 0;
      for (int i = 0; i < TRIES && missed < 2; i++) {
        missed += scorer.isSeen(regression, size, count, seed + i) ? 0 : 1;
      }
      if (missed < 2) {
        return String.valueOf(size);
      }
    }
    return "none of " + regression.sizes;
  }

  /** Prints those that are wrong. */
  private static long countRight(List<Result> results) {
    results.stream().filter(one -> !one.right()).map(Result::remark).forEach(System.err::println);
    return results.stream().filter(Result::right).count();
  }
}
