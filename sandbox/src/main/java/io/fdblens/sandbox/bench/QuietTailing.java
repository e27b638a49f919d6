package io.fdblens.sandbox.bench;

import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.fdblens.sandbox.bench.ResultTable.verdict;

import com.apple.foundationdb.KeyValue;
import com.google.common.base.Stopwatch;
import io.fdblens.engine.Child;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.shop.ShopCommand;
import io.fdblens.testing.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/** An ingester on a real FoundationDB: how soon rows arrive, and what waiting for none costs. */
final class QuietTailing {
  private static final String LATENCY = "From a flush to a queryable row";
  private static final Duration POLL = Duration.ofMillis(50);

  /** Longer than conflicts wait for their winners. */
  private static final Duration CALMING = Duration.ofSeconds(35);

  private QuietTailing() {}

  static void measure(Duration period, ResultTable targets) {
    Optional<String> missing = LocalFoundationDb.unavailable();
    if (missing.isPresent()) {
      targets.add(LATENCY + ", and idle cost", "", missing.get(), "", "not measured");
      return;
    }
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        BenchDatabase database = new BenchDatabase(scratch.directory("clickhouse"));
        LocalFoundationDb cluster = LocalFoundationDb.start(scratch.file("fdb"));
        KeySpace buffer = new LiveCluster(cluster.clusterFile(), Integer.MAX_VALUE)) {
      double idleServer = share(period.dividedBy(4), database::cpuSeconds);
      try (Child ingester = startIngester(scratch, cluster, database, 0.5)) {
        // Frequent flushes give many samples, at every phase of the ingester's polling.
        Child shop = ShopCommand.start(scratch, cluster, "--rate=180", "--flush-every=0.37");
        follow(buffer, database, period).report(LATENCY, targets);
        // Small batches cost mostly by their number, which limits the clusters that a server takes.
        double server = share(period, database::cpuSeconds) - idleServer;
        targets.add(
            "Clusters of 90 attempts/s that one ClickHouse core serves",
            "60",
            "%.0f (%.2f%% of a core each)".formatted(1 / server, 100 * server),
            "",
            verdict(1 / server >= 60));
        shop.close();
        idle(ingester.process().pid(), database, period, targets);
      }
    }
  }

  /** Turns profiling on and applies the schema first. */
  static Child startIngester(
      ScratchDirectory scratch,
      LocalFoundationDb cluster,
      BenchDatabase database,
      double sampleRate) {
    String source = "--cluster-file=" + cluster.clusterFile();
    String target = "--clickhouse=" + database.url();
    TimedCommand.of(scratch, "profiling", "set", source, "--sample-rate=" + sampleRate);
    TimedCommand.of(scratch, "ingest", "--once", source, target);
    return Checkout.fdblens(scratch.newLog("ingest"), Map.of(), "ingest", source, target);
  }

  /** Follows one record of each flush, from when it is first seen in the buffer. */
  private static ArrivalTimes follow(KeySpace buffer, BenchDatabase database, Duration period) {
    ArrivalTimes arrivals = new ArrivalTimes(database);
    byte[] from = SystemKeys.BUFFER;
    Stopwatch watched = Stopwatch.createStarted();
    while (arrivals.poll() || watched.elapsed().compareTo(period) < 0) {
      sleepUninterruptibly(POLL);
      List<KeyValue> rows = new ArrayList<>();
      buffer.scan(from, SystemKeys.BUFFER_END, rows::add);
      if (!rows.isEmpty() && watched.elapsed().compareTo(period) < 0) {
        from = keyAfter(rows.get(rows.size() - 1).getKey());
        rows.stream()
            .filter(row -> !Rows.debugId(row).isEmpty()) // The profiler's own are never stored.
            .findFirst()
            .ifPresent(row -> arrivals.flushed(Rows.id(row)));
      }
    }
    return arrivals;
  }

  /** The share of a core that is used while it waits. */
  private static double share(Duration period, DoubleSupplier cpuSeconds) {
    double before = cpuSeconds.getAsDouble();
    sleepUninterruptibly(period);
    return (cpuSeconds.getAsDouble() - before) * 1000 / period.toMillis();
  }

  private static void idle(long pid, BenchDatabase database, Duration period, ResultTable targets) {
    sleepUninterruptibly(CALMING);
    long partsBefore = BenchDatabase.total(database.parts());
    double percent = 100 * share(period, () -> ProcessUsage.cpuSeconds(pid));
    long parts = BenchDatabase.total(database.parts());
    targets.add(
        "Idle for %d s".formatted(period.toSeconds()),
        "under 1% of a core, no build-up of parts",
        "%.2f%%; parts %d, then %d; %.0f MB resident"
            .formatted(percent, partsBefore, parts, ProcessUsage.peakBytes(pid) / 1e6),
        "",
        // Heartbeats add a few parts between merges.
        verdict(percent < 1 && parts <= partsBefore + 5));
  }
}
