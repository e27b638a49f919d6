package io.fdblens.sandbox.bench;

import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.fdblens.sandbox.bench.Table.verdict;
import static java.util.Objects.requireNonNull;

import com.apple.foundationdb.KeyValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import io.fdblens.core.clickhouse.Sql;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An ingester on a real FoundationDB: how soon rows arrive, and what waiting for none costs. */
final class Live {
  private static final String LATENCY = "From a flush to a queryable row";
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration GIVE_UP = Duration.ofSeconds(50);

  /** Longer than conflicts wait for their winners. */
  private static final Duration CALMING = Duration.ofSeconds(35);

  private Live() {}

  static void measure(Duration period, Table targets) {
    Optional<String> missing = LocalFoundationDb.unavailable();
    if (missing.isPresent()) {
      targets.add(LATENCY + ", and idle cost", "", missing.get(), "", "not measured");
      return;
    }
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        Database database = new Database(scratch.directory("clickhouse"));
        LocalFoundationDb cluster = LocalFoundationDb.start(scratch.file("fdb"));
        KeySpace buffer = new LiveCluster(cluster.clusterFile(), Integer.MAX_VALUE)) {
      String source = "--cluster-file=" + cluster.clusterFile();
      Run.of(scratch, "profiling", "set", source, "--sample-rate=0.5");
      String target = "--clickhouse=" + database.url();
      Run.of(scratch, "ingest", "--once", source, target);
      try (Child ingester =
          Checkout.fdblens(scratch.newLog("ingest"), Map.of(), "ingest", source, target)) {
        // Frequent flushes give many samples, at every phase of the ingester's polling.
        Child shop = ShopCommand.start(scratch, cluster, "--rate=180", "--flush-every=0.37");
        List<Double> delays = delays(buffer, database, period);
        busy(ingester.process().pid(), database, period.dividedBy(2), targets);
        shop.close();
        double p99 = Quantiles.percentiles().index(99).compute(delays);
        targets.add(
            LATENCY,
            "p99 under 5 s",
            "p99 %.1f s (median %.1f s, %d flushes)"
                .formatted(p99, Quantiles.median().compute(delays), delays.size()),
            "",
            verdict(p99 < 5));
        idle(ingester.process().pid(), database, period, targets);
      }
    }
  }

  /** Follows one record of each flush, from when it is first seen in the buffer. */
  private static List<Double> delays(KeySpace buffer, Database database, Duration period) {
    List<Double> delays = new ArrayList<>();
    Map<String, Stopwatch> waiting = new HashMap<>();
    byte[] from = SystemKeys.BUFFER;
    Stopwatch watched = Stopwatch.createStarted();
    while (watched.elapsed().compareTo(period) < 0 || !waiting.isEmpty()) {
      if (watched.elapsed().compareTo(period.plus(GIVE_UP)) > 0) {
        throw new IllegalStateException(waiting.size() + " flushes never reached ClickHouse");
      }
      sleepUninterruptibly(POLL);
      List<KeyValue> rows = new ArrayList<>();
      buffer.scan(from, SystemKeys.BUFFER_END, rows::add);
      if (!rows.isEmpty() && watched.elapsed().compareTo(period) < 0) {
        from = keyAfter(rows.get(rows.size() - 1).getKey());
        rows.stream()
            .filter(row -> !Rows.debugId(row).isEmpty()) // The profiler's own are never stored.
            .findFirst()
            .ifPresent(row -> waiting.put(Rows.id(row), Stopwatch.createStarted()));
      }
      for (JsonNode stored :
          database.client.query(
              Sql.load("sandbox/bench/stored"), Map.of("ids", waiting.keySet()))) {
        Stopwatch waited = requireNonNull(waiting.remove(stored.get("transaction_id").asText()));
        delays.add(waited.elapsed().toMillis() / 1000.0);
      }
    }
    return delays;
  }

  /** Small batches cost mostly by their number, which limits the clusters that a server takes. */
  private static void busy(long pid, Database database, Duration period, Table targets) {
    double ingester = Usage.cpuSeconds(pid);
    double server = database.cpuSeconds();
    sleepUninterruptibly(period);
    double percent = 100.0 / period.toSeconds();
    targets.add(
        "Tailing 90 attempts/s",
        "none",
        "%.1f%% of a core in the ingester, %.1f%% in ClickHouse"
            .formatted(
                percent * (Usage.cpuSeconds(pid) - ingester),
                percent * (database.cpuSeconds() - server)),
        "",
        "");
  }

  private static void idle(long pid, Database database, Duration period, Table targets) {
    sleepUninterruptibly(CALMING);
    long partsBefore = Database.total(database.parts());
    double cpuBefore = Usage.cpuSeconds(pid);
    sleepUninterruptibly(period);
    double percent = 100 * (Usage.cpuSeconds(pid) - cpuBefore) / period.toSeconds();
    long parts = Database.total(database.parts());
    targets.add(
        "Idle for %d s".formatted(period.toSeconds()),
        "under 1% of a core, no build-up of parts",
        "%.2f%%; parts %d, then %d; %.0f MB resident"
            .formatted(percent, partsBefore, parts, Usage.peakBytes(pid) / 1e6),
        "",
        // Heartbeats add a few parts between merges.
        verdict(percent < 1 && parts <= partsBefore + 5));
  }
}
