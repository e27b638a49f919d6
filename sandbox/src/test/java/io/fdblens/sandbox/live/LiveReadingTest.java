package io.fdblens.sandbox.live;

import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static com.google.common.collect.Iterables.getLast;
import static io.fdblens.sandbox.live.ProfiledCluster.eventually;
import static io.fdblens.sandbox.live.ProfiledCluster.storedIds;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.apple.foundationdb.KeyValue;
import com.google.common.base.Stopwatch;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** The commands on one live cluster, whose buffer is filled once and then stays as it is. */
@ExtendWith(Servers.class)
@Execution(CONCURRENT)
class LiveReadingTest {
  private static final long BYTES_A_SECOND = 50_000;

  @TempDir static Path home;
  private static ProfiledCluster cluster;
  private static Set<String> attempts;

  private HistoryQueries history;

  @BeforeEach
  void fillTheBufferOnce(LocalClickHouse clickHouse, TestInfo test) {
    Servers.assume(LocalFoundationDb.class);
    history = new HistoryQueries(clickHouse, test.getTestMethod().orElseThrow().getName());
    synchronized (LiveReadingTest.class) {
      if (cluster == null) {
        cluster = new ProfiledCluster(LocalFoundationDb.start(home), new ScratchDirectory(home));
        cluster.addAttempts(1_600);
        cluster.server().fdbcli("profile client set 1 100MB");
        attempts = cluster.attemptIds();
      }
    }
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void aClusterFileMayNameHostsAndHoldCommentsAndCrLf() {
    String named = cluster.server().connectionString().replace("127.0.0.1", "localhost");
    Path file = cluster.directory().write("named.cluster", "# By hand\r\n" + named + "\r\n");
    cluster.ingest(history, Map.of(), "--cluster-file=" + file, "--once").awaitSuccess("ingest");
    assertThat(storedIds(history)).isEqualTo(attempts);
  }

  @Test
  void anExternalClientLibraryIsUsed(@TempDir Path libraries) throws IOException {
    Files.copy(LocalFoundationDb.clientLibrary().orElseThrow(), libraries.resolve("other.so"));
    var environment =
        Map.of(
            "FDB_NETWORK_OPTION_EXTERNAL_CLIENT_DIRECTORY",
            libraries.toString(),
            "FDB_NETWORK_OPTION_DISABLE_LOCAL_CLIENT",
            "");
    cluster.ingest(history, environment, cluster.flag(), "--once").awaitSuccess("ingest");
    assertThat(storedIds(history)).isEqualTo(attempts);
  }

  @Test
  void theIngesterIsNotProfiledEvenAtRateOne() {
    String before = cluster.keys();
    var flushAtOnce = Map.of("FDB_NETWORK_OPTION_KNOB", "csi_status_delay=0.1");
    try (Child ingester = cluster.ingest(history, flushAtOnce, cluster.flag())) {
      eventually().until(() -> storedIds(history).equals(attempts));
      long beats = history.value("SELECT count() FROM heartbeats").asLong();
      eventually().until(() -> history.value("SELECT count() FROM heartbeats").asLong() > beats);
      assertThat(ingester.process().isAlive()).isTrue();
    }
    assertThat(cluster.keys()).isEqualTo(before);
  }

  /** Nothing but the budget holds this reader back, and a slow machine only widens the margin. */
  @Test
  void readingKeepsToTheBudgetAtEveryPage() {
    try (KeySpace source = new LiveCluster(cluster.server().clusterFile(), 2 * BYTES_A_SECOND)) {
      // Connecting takes time, which must not be counted as waiting for the budget.
      source.read(KeySpace.Snapshot::version);
      Stopwatch clock = Stopwatch.createStarted();
      byte[] next = SystemKeys.BUFFER;
      for (long bytes = 0; bytes < 5 * BYTES_A_SECOND; ) {
        byte[] from = next;
        KeySpace.Page page =
            source.read(
                keys -> keys.range(from, SystemKeys.BUFFER_END, 10_000, KeySpace.PAGE_BYTES));
        assertThat(bytes).isLessThanOrEqualTo(allowance(clock));
        assertThat(page.rows()).isNotEmpty();
        KeyValue last = getLast(page.rows());
        assertThat(page.bytes() - last.getKey().length - last.getValue().length)
            .as("a page but for the row that ends it")
            .isLessThan(BYTES_A_SECOND);
        bytes += page.bytes();
        next = keyAfter(last.getKey());
      }
    }
  }

  /** At the default budget the whole command takes a fraction of this time. */
  @Test
  void ingestTakesItsBudgetFromTheConfiguration() {
    Path config = cluster.directory().write("budget.yaml", "readBudget: " + 2 * BYTES_A_SECOND);
    Stopwatch clock = Stopwatch.createStarted();
    cluster
        .ingest(history, Map.of(), cluster.flag(), "--config=" + config, "--once")
        .awaitSuccess("ingest");
    long allowed = allowance(clock);

    // No pause follows the last page, and may end with a row of 100 kB.
    assertThat(history.value("SELECT max(buffer_bytes) FROM heartbeats").asLong())
        .isBetween(500_000L, allowed + 110_000);
    assertThat(storedIds(history)).isEqualTo(attempts);
  }

  private static long allowance(Stopwatch clock) {
    return BYTES_A_SECOND * (clock.elapsed().toMillis() + 1) / 1000;
  }

  @Test
  void aCaptureDecodesAsTheClusterDoesAndHoldsNoValues(@TempDir Path out) throws IOException {
    Path capture = out.resolve("shop.fdbkv.gz");
    cluster.run("capture", cluster.flag(), capture.toString());

    String decoded = cluster.run("decode", "--capture=" + capture);
    assertThat(decoded).isEqualTo(cluster.run("decode", cluster.flag())).contains(attempts);
    try (var content = new GZIPInputStream(Files.newInputStream(capture))) {
      assertThat(new String(content.readAllBytes(), ISO_8859_1).indexOf("SECRET-")).isNegative();
    }
    cluster.ingest(history, Map.of(), "--capture=" + capture, "--once").awaitSuccess("ingest");
    assertThat(history.query("SELECT DISTINCT key_prefix FROM operations").toString())
        .contains("shop/inventory");
  }
}
