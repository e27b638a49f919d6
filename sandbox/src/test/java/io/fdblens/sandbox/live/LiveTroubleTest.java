package io.fdblens.sandbox.live;

import static io.fdblens.sandbox.live.ProfiledCluster.eventually;
import static io.fdblens.sandbox.live.ProfiledCluster.storedIds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.google.common.collect.Sets;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.Certificate;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** The commands on live clusters that are locked down, moved, rebuilt or dead. */
@ExtendWith(Servers.class)
@Execution(CONCURRENT)
class LiveTroubleTest {
  private static final Duration PROMISED_STOP = Duration.ofSeconds(10);
  private static final int KILLED = 128 + 9;

  @TempDir Path home;

  @BeforeEach
  void needsServers() {
    Servers.assume(LocalFoundationDb.class, LocalClickHouse.class);
  }

  @Test
  void overTlsTheRightCertificateSetsAndReadsAndAWrongOneGetsOneLine(LocalClickHouse clickHouse) {
    try (var cluster =
        new ProfiledCluster(LocalFoundationDb.startWithTls(home), new ScratchDirectory(home))) {
      cluster.run("profiling", "set", cluster.flag(), "--sample-rate=0.25", "--buffer-size=7M");
      // fdbcli answers from a cache that the proxies refresh once a second.
      eventually()
          .untilAsserted(
              () ->
                  assertThat(cluster.server().fdbcli("profile client get"))
                      .contains("0.25", "7000000"));

      cluster.addAttempts(50);
      HistoryQueries history = new HistoryQueries(clickHouse, "over_tls");
      cluster.ingest(history, Map.of(), cluster.flag(), "--once").awaitSuccess("ingest");
      assertThat(storedIds(history)).isEqualTo(cluster.attemptIds());

      Certificate other = Certificate.create(cluster.directory().directory("other"));
      Child refused =
          cluster.start(
              Map.of(
                  "FDB_TLS_CERTIFICATE_FILE", other.file().toString(),
                  "FDB_TLS_KEY_FILE", other.key().toString()),
              "profiling",
              "off",
              cluster.flag(),
              "--timeout=3");
      assertThat(refused.process().onExit().join().exitValue()).isOne();
      assertThat(refused.output()).hasLineCount(1).contains("TLS");
    }
  }

  @Test
  void withAReadOnlyClusterFileItFollowsNewCoordinatorsAndARebuiltCluster(
      LocalClickHouse clickHouse) throws IOException {
    HistoryQueries history = new HistoryQueries(clickHouse, "rebuilt");
    try (ProfiledCluster cluster = profiled()) {
      String original = cluster.server().connectionString();
      Path file = cluster.directory().write("read-only.cluster", original);
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
      try (Child ingester = cluster.ingest(history, Map.of(), "--cluster-file=" + file)) {
        eventually().until(() -> !storedIds(history).isEmpty());
        cluster.server().changeCoordinators();
        cluster.addAttempts(50);
        Set<String> old = cluster.attemptIds();
        eventually().until(() -> storedIds(history).equals(old));
        assertThat(history.query("SELECT * FROM history_gaps")).isEmpty();

        cluster.server().rebuild();
        cluster.addAttempts(50);
        Set<String> both = Sets.union(old, cluster.attemptIds());
        eventually().until(() -> storedIds(history).equals(both));
        assertThat(history.value("SELECT groupArray(reason) FROM history_gaps"))
            .hasToString("[\"replaced\"]");
        assertThat(history.value("SELECT countIf(debug_id != '') FROM transactions").asInt())
            .isEqualTo(both.size());
        assertThat(ingester.process().isAlive()).isTrue();
      }
      assertThat(file).hasContent(original);
    }
  }

  @Test
  void sigtermEndsItInTimeWhicheverDatabaseIsDown() {
    try (ProfiledCluster cluster = profiled();
        var clickHouse = LocalClickHouse.start(home.resolve("clickhouse"))) {
      HistoryQueries history = new HistoryQueries(clickHouse);
      Child first = cluster.ingest(history, Map.of(), cluster.flag(), "--cluster-name=first");
      eventually().until(() -> !storedIds(history).isEmpty());
      Child second = cluster.ingest(history, Map.of(), cluster.flag(), "--cluster-name=second");
      eventually()
          .until(() -> history.value("SELECT uniqExact(cluster) FROM transactions").asInt() == 2);

      clickHouse.kill();
      eventually().until(() -> first.output().contains("ClickHouseUnreachable"));
      assertThat(first.stop(PROMISED_STOP)).isNotEqualTo(KILLED);

      clickHouse.restart();
      cluster.server().kill();
      eventually().until(() -> second.output().contains("FoundationDBUnreachable"));
      assertThat(second.stop(PROMISED_STOP)).isNotEqualTo(KILLED);
      assertThat(first.output() + second.output()).doesNotContain("\tat ", "SECRET-");
    }
  }

  @Test
  void whenBatchPriorityIsStarvedEveryAttemptIsStoredAndTheThrottlingIsNamed(
      LocalClickHouse clickHouse) {
    HistoryQueries history = new HistoryQueries(clickHouse, "throttled");
    String lastReason = "SELECT argMax(reason, event_time) FROM heartbeats WHERE state = 'RUNNING'";
    try (var cluster =
        new ProfiledCluster(
            LocalFoundationDb.start(home, LocalFoundationDb.Size.THREE_PROCESSES),
            new ScratchDirectory(home))) {
      cluster.server().starveBatchPriority();
      try (Child ingester = cluster.ingest(history, Map.of(), cluster.flag())) {
        eventually().until(() -> history.value(lastReason).asText().equals("Throttled"));
        cluster.addAttempts(50);

        eventually().until(() -> storedIds(history).equals(cluster.attemptIds()));
        assertThat(
                cluster.run("report", "--clickhouse=" + clickHouse.url(), "--database=throttled"))
            .contains("starved batch priority");
        assertThat(ingester.output()).contains("starves batch priority").doesNotContain("network");

        cluster.server().restartWithKnobs();
        eventually().until(() -> ingester.output().contains("serves batch priority again"));
      }
    }
  }

  private ProfiledCluster profiled() {
    var cluster = new ProfiledCluster(LocalFoundationDb.start(home), new ScratchDirectory(home));
    cluster.addAttempts(50);
    return cluster;
  }
}
