package io.fdblens.sandbox.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.engine.Child;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.shop.ShopCommand;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.Stream;

/** Each command's time, start-up included. */
record Commands(ScratchDirectory scratch, ResultTable table) {
  /** A buffer of 1 MB. It lasts 90 s, since {@code compare} refuses to judge much less. */
  private static final Traffic SMALL = Traffic.of(Workload.SHOP, 8_400).withDensity(20);

  static ResultTable measure(InputCache cache, Panels panels) {
    try (ScratchDirectory scratch = ScratchDirectory.temporary()) {
      Commands commands =
          new Commands(scratch, new ResultTable("Command", "Input", "Time", "CPU", "Resident"));
      commands.time("", "--version");
      commands.validate();
      commands.onCapture("1 MB buffer", cache.input(SMALL));
      commands.onCapture("100 MB buffer", IngestBenchmarks.buffer(cache, 100_000_000));
      commands.onHistory(panels);
      if (LocalFoundationDb.unavailable().isEmpty()) {
        commands.onCluster();
      }
      return commands.table;
    }
  }

  private void validate() {
    String example = Checkout.file("manifests/examples/profileanalyzer.yaml").toString();
    time("1 file", "validate", example);
    Stream<String> many = Collections.nCopies(1_000, example).stream();
    time("1,000 files", Stream.concat(Stream.of("validate"), many).toArray(String[]::new));
  }

  private void onCapture(String name, Input input) {
    String capture = "--capture=" + input.capture();
    time(name, "decode", capture);
    try (BenchDatabase database = new BenchDatabase(scratch.directory(name))) {
      time(name, input.ingest(database, scratch));
      time(name, "attempt", capture, "--", failedAttempt(database));
    }
    time(name, "top", capture);
    time(name, "report", capture);
    time(name, "compare", capture, "--window=40s", "--at=" + (Traffic.NEW_YEAR_2026 + 40));
  }

  private void onHistory(Panels panels) {
    String name = "%,d events stored, ".formatted(panels.events());
    try (BenchDatabase database = panels.open()) {
      String url = "--clickhouse=" + database.url();
      time(name + "an hour", "report", url);
      time(name + "30 days", "report", url, "--since=" + Traffic.NEW_YEAR_2026);
      long middle = Traffic.NEW_YEAR_2026 + Panels.SPAN.toSeconds() / 2;
      time(name + "15 minutes each side", "compare", url, "--at=" + middle);
      time(name + "a minute", "top", url, "--once");
      time(name + "a recent one", "attempt", url, "--", failedAttempt(database));
    }
  }

  private static String failedAttempt(BenchDatabase database) {
    return database.history().get("attempt").asText();
  }

  private void onCluster() {
    try (LocalFoundationDb cluster = LocalFoundationDb.start(scratch.file("fdb"))) {
      String source = "--cluster-file=" + cluster.clusterFile();
      time("`get`", "profiling", "get", source);
      time("`set`", "profiling", "set", source, "--sample-rate=1");
      time("empty buffer", "capture", source, scratch.file("empty.fdbkv.gz").toString());
      Child shop = ShopCommand.start(scratch, cluster, "--rate=1000", "--flush-every=1");
      Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(15));
      shop.close();
      try (KeySpace keys = new LiveCluster(cluster.clusterFile(), Integer.MAX_VALUE)) {
        long bytes = keys.read(Poll::peek).settings().bufferBytes();
        String file = scratch.file("busy.fdbkv.gz").toString();
        time("%.0f MB buffer".formatted(bytes / 1e6), "capture", source, file);
      }
    }
  }

  private void time(String input, String... arguments) {
    TimedCommand run = TimedCommand.of(scratch, arguments);
    table.add(
        "`" + arguments[0] + "`",
        input,
        "%.2f s".formatted(run.seconds()),
        "%.2f s".formatted(run.cpuSeconds()),
        "%.0f MB".formatted(run.peakMegabytes(1)));
  }
}
