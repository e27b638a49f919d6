package io.fdblens.sandbox.live;

import static io.fdblens.sandbox.live.LiveCluster.eventually;
import static io.fdblens.sandbox.live.LiveCluster.storedIds;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.History;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.Scratch;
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
  @TempDir static Path home;
  private static LiveCluster cluster;
  private static Set<String> attempts;

  private History history;

  @BeforeEach
  void fillTheBufferOnce(LocalClickHouse clickHouse, TestInfo test) {
    Servers.assume(LocalFoundationDb.class);
    history = new History(clickHouse, test.getTestMethod().orElseThrow().getName());
    synchronized (LiveReadingTest.class) {
      if (cluster == null) {
        cluster = new LiveCluster(LocalFoundationDb.start(home), new Scratch(home));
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

  /** A slow machine only widens the margin, since the bound is on how soon the read may end. */
  @Test
  void readingKeepsToTheBudget() {
    Path config = cluster.directory().write("budget.yaml", "readBudget: 100k\n");
    cluster
        .ingest(history, Map.of(), cluster.flag(), "--config=" + config, "--once")
        .awaitSuccess("ingest");

    // From the first heartbeat to the last, which leaves out starting Java and making the schema.
    String span = "SELECT toFloat64(max(event_time)) - toFloat64(min(event_time)) FROM heartbeats";
    double seconds = history.value(span).asDouble();
    long bytes = history.value("SELECT max(buffer_bytes) FROM heartbeats").asLong();
    System.out.printf(
        "Read %,d bytes in %.1f s with a budget of 50,000 a second%n", bytes, seconds);
    assertThat(bytes).isGreaterThan(500_000);
    assertThat(storedIds(history)).isEqualTo(attempts);
    // The last read is never paid for, and may be one row of 100 KB.
    assertThat((bytes - 100_000) / seconds).isLessThan(50_000);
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
