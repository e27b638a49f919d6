package io.fdblens.sandbox.bench;

import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.Workload;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    showDefaultValues = true,
    description = "Measure fdblens beside the plain layout, and print tables. It needs Linux.")
public final class BenchCommand implements Callable<Integer> {
  /** In lower case, as they are typed. */
  enum Row {
    ingest,
    disk,
    jmh,
    panels,
    dense,
    live,
    tailing,
    memory,
    workloads,
    commands
  }

  @Option(names = "--rows", split = ",", paramLabel = "ROW", description = "What to measure.")
  private Set<Row> rows = EnumSet.allOf(Row.class);

  @Option(names = "--events", description = "Events to ingest.")
  private long events = 10_000_000;

  @Option(names = "--workloads", split = ",", description = "For the row of that name.")
  private Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(names = "--history", paramLabel = "EVENTS", description = "Events behind the panels.")
  private long history = 100_000_000;

  @Option(names = "--density", description = "Sampled attempts a second, for the row dense.")
  private int density = 10_000;

  @Option(
      names = "--seconds",
      description = "How long each phase of live takes. The row tailing takes ten times as long.")
  private int seconds = 60;

  @Option(
      names = "--directory",
      description =
          "Keep the captures and the panels' databases here, and use those that are there."
              + " Delete its fdblens-* after a change to the ingester or its tables.")
  private @Nullable Path directory;

  @Override
  public Integer call() throws RunnerException {
    System.out.printf(
        "%d cores, load average %.1f, Java %s%n",
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        Runtime.version());
    ResultTable targets = new ResultTable("What", "Target", "fdblens", "Plain layout", "Result");
    List<ResultTable> tables = new ArrayList<>(List.of(targets));
    try (ScratchDirectory temporary = ScratchDirectory.temporary()) {
      InputCache cache =
          new InputCache(directory == null ? temporary : new ScratchDirectory(directory));
      IngestBenchmarks ingests = new IngestBenchmarks(cache, events, targets);
      for (Row row : rows) {
        switch (row) {
          case ingest -> ingests.ingest();
          case disk -> ingests.disk();
          case jmh ->
              EncodingBenchmark.measure(Checkout.file("captures/release-2.fdbkv.gz"), targets);
          case panels -> tables.add(new Panels(cache, history, targets).measure());
          case live -> QuietTailing.measure(Duration.ofSeconds(seconds), targets);
          case tailing -> DenseTailing.measure(Duration.ofSeconds(10L * seconds), targets);
          case dense -> tables.add(new DensePanels(cache, density, targets).measure());
          case memory -> ingests.memory();
          case workloads -> tables.add(ingests.workloads(workloads));
          case commands -> tables.add(Commands.measure(cache, new Panels(cache, history, targets)));
        }
      }
    } finally {
      tables.forEach(ResultTable::print);
    }
    return 0;
  }
}
