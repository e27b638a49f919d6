package io.fdblens.sandbox.bench;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.fdblens.ingester.source.SystemKeys.BUFFER;
import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.MutationType;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.fdblens.engine.Child;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.ProfileBuffer;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/**
 * An ingester that tails 10,000 sampled attempts a second. One small machine cannot run so many
 * transactions, so generated records are written straight into a real cluster's buffer.
 */
final class DenseTailing implements ProfileBuffer {
  private static final int DENSITY = 10_000;
  private static final String WHAT = "Tailing 10,000 attempts/s";
  private static final Duration POLL = Duration.ofMillis(250);
  private static final int RECORDS_IN_COMMIT = 1000;
  private static final long KEPT_VERSIONS = 40 * VERSIONS_PER_SECOND;

  /** Ends a versionstamped key: where its stamp goes, as a little-endian number. */
  private static final byte[] STAMP_OFFSET = {(byte) BUFFER.length, 0, 0, 0};

  private final Database cluster;
  private final ArrivalTimes arrivals;
  private final Instant origin = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final SplittableRandom random = new SplittableRandom(1);

  private DenseTailing(Database cluster, ArrivalTimes arrivals) {
    this.cluster = cluster;
    this.arrivals = arrivals;
  }

  static void measure(Duration period, ResultTable targets) {
    Optional<String> missing = LocalFoundationDb.unavailable();
    if (missing.isPresent()) {
      targets.add(WHAT, "", missing.get(), "", "not measured");
      return;
    }
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        BenchDatabase database = new BenchDatabase(scratch.directory("clickhouse"));
        LocalFoundationDb cluster = LocalFoundationDb.start(scratch.file("fdb"));
        var client = FDB.selectAPIVersion(710).open(cluster.clusterFile().toString());
        Child ingester = QuietTailing.startIngester(scratch, cluster, database, 0.01)) {
      ArrivalTimes arrivals = new ArrivalTimes(database);
      new DenseTailing(client, arrivals).run(period, database, ingester.process().pid(), targets);
    }
  }

  private void run(Duration period, BenchDatabase database, long ingester, ResultTable targets) {
    long events = (long) (period.toSeconds() * DENSITY * Traffic.SHOP_EVENTS);
    Traffic traffic = new Traffic(Workload.SHOP, events, DENSITY, origin.getEpochSecond(), 1);
    double serverBefore = database.cpuSeconds();
    CompletableFuture<Long> written = CompletableFuture.supplyAsync(() -> traffic.play(this));
    for (boolean done = false; arrivals.poll() || !done; done = written.isDone()) {
      sleepUninterruptibly(POLL);
    }
    long stored = database.operations();
    checkState(stored == written.join(), "%s of %s events were stored", stored, written.join());

    long seconds = Duration.between(origin, Instant.now()).toSeconds();
    double megabytes = ProcessUsage.peakBytes(ingester) / 1e6;
    arrivals.report(WHAT + ": from a flush to a queryable row", targets);
    targets.add(
        "%s: %,d events in %d s".formatted(WHAT, stored, seconds),
        "under 384 MB",
        "%.0f MB; %.0f%% of a core in the ingester, %.0f%% in ClickHouse"
            .formatted(
                megabytes,
                100 * ProcessUsage.cpuSeconds(ingester) / seconds,
                100 * (database.cpuSeconds() - serverBefore) / seconds),
        "",
        ResultTable.verdict(megabytes < 384));
  }

  /** The cluster keeps the rate that it was given, which changes no cost. */
  @Override
  public void setSampleRate(long version, double rate) {}

  /** Waits for the flush's time, and times its last record. */
  @Override
  public void flush(long version, List<RecordBuilder> records) {
    sleepUninterruptibly(Duration.between(Instant.now(), origin.plus(version, ChronoUnit.MICROS)));
    List<KeyValue> rows = CaptureBuilder.chunks(0, records, random);
    Lists.partition(rows, RECORDS_IN_COMMIT).forEach(this::commit);
    if (!rows.isEmpty()) {
      arrivals.flushed(Rows.id(rows.get(rows.size() - 1)));
    }
  }

  /** Trims the buffer too, as clients do. */
  private void commit(List<KeyValue> rows) {
    cluster.run(
        transaction -> {
          transaction.options().setAccessSystemKeys();
          long oldest = Math.max(0, transaction.getReadVersion().join() - KEPT_VERSIONS);
          transaction.clear(BUFFER, ByteArrayUtil.join(BUFFER, Longs.toByteArray(oldest)));
          for (KeyValue row : rows) {
            transaction.mutate(
                MutationType.SET_VERSIONSTAMPED_KEY,
                ByteArrayUtil.join(row.getKey(), STAMP_OFFSET),
                row.getValue());
          }
          return rows.size();
        });
  }
}
