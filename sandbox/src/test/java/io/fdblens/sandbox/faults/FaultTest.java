package io.fdblens.sandbox.faults;

import static io.fdblens.sandbox.faults.Fault.DROPPED;
import static io.fdblens.sandbox.faults.Fault.INGESTER_KILLED;
import static io.fdblens.sandbox.faults.Fault.REPLY_LOST;
import static io.fdblens.sandbox.faults.Fault.REQUEST_DROPPED;
import static io.fdblens.sandbox.faults.Fault.REQUEST_LATE;
import static io.fdblens.sandbox.faults.Fault.RESTORED;
import static io.fdblens.sandbox.faults.Fault.SERVER_KILLED;
import static io.fdblens.sandbox.faults.Fault.STALE_COPY;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ingests one capture with the packaged command, once without faults and then under about 20.
 * {@code -Dfaults=1000} adds denser rounds until that many are injected, and {@code -Dfaults.seed}
 * draws another capture and other faults.
 */
@Order(1)
class FaultTest {
  private static final int FAULTS = Integer.getInteger("faults", 1);
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final List<String> PREFIXES =
      List.of("[/users, /orders]", "[/users/hot, /sessions, /config]", "[]");

  /** None of these may lose anything. */
  private static final List<Fault> INTERRUPTIONS =
      List.of(
          REQUEST_DROPPED, REPLY_LOST, INGESTER_KILLED, REQUEST_LATE, SERVER_KILLED, STALE_COPY);

  /** These lose what the buffer no longer has. */
  private static final List<Fault> ROLLBACKS =
      List.of(RESTORED, DROPPED, INGESTER_KILLED, REPLY_LOST, STALE_COPY);

  /** A small batch then takes several blocks, as a large one does. */
  private static final String SMALL_BLOCKS =
      "<profiles><default><max_block_size>100</max_block_size></default></profiles>";

  private final Random random = new Random(SEED);
  private final Multiset<String> events = TreeMultiset.create();
  private ScratchDirectory scratch;
  private DamagedCapture buffer;
  private LocalClickHouse server;
  private Endpoint shared;
  private StoredHistory reference;
  private int inserts;
  private volatile Child ingester;

  @BeforeEach
  void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) {
    Servers.assume(LocalClickHouse.class);
    scratch = new ScratchDirectory(directory);
    buffer = new DamagedCapture(scratch, SEED);
    server =
        LocalClickHouse.start(
            scratch.file("clickhouse"),
            LocalClickHouse.Options.defaults()
                .withUsersXml(SMALL_BLOCKS)
                .withConfigXml(Backups.CONFIG));
    shared = Endpoint.open(server.url(), "fdb_profiles");
  }

  @AfterEach
  void stop() {
    if (ingester != null) {
      ingester.kill();
    }
    if (server != null) {
      server.close();
    }
  }

  @Test
  void everyTableEndsAsIfThereHadBeenNoFaultExceptInRecordedGaps() throws Exception {
    reference = new StoredHistory(shared, "reference");
    inserts = ingest(reference, buffer.whole(), FaultPlan.none(), false).inserts.size();
    assertThat(reference.attempts()).hasSize(buffer.records() - buffer.records() / 500);
    forgetTokensSoon();

    Path small = scratch.file("small.fdbkv.gz");
    Traffic.of(Workload.SHOP, 500).write(small);
    try (OtherWriters otherWriters = new OtherWriters(shared, small)) {
      for (int round = 0, injected = 0; round < 2 || injected < FAULTS; round++) {
        Multiset<Fault> faults = round % 2 == 0 ? interrupt(round) : rollBack(round);
        injected += faults.size();
        faults.forEach(fault -> events.add(fault.name()));
        System.out.printf("%d rounds agree after %d faults: %s%n", round + 1, injected, events);
      }
      List<String> others = otherWriters.finish();
      List<JsonNode> first = new StoredHistory(shared, others.get(0)).digests();
      assertThat(others)
          .allSatisfy(
              name -> assertThat(new StoredHistory(shared, name).digests()).isEqualTo(first));
      System.out.printf("%d other clusters wrote meanwhile, and agree%n", others.size());
    }
  }

  /**
   * As if the other clusters wrote so much that ClickHouse forgets an insert's deduplication token
   * within seconds.
   */
  private void forgetTokensSoon() {
    try (ClickHouse client = new ClickHouse(shared)) {
      for (String table : List.of("attempts", "summaries")) {
        client.execute(
            "ALTER TABLE {table:Identifier} MODIFY SETTING non_replicated_deduplication_window = 4",
            Map.of("table", table));
      }
    }
  }

  private Multiset<Fault> interrupt(int round) throws InterruptedException {
    // Patterns and shapes can be compared only in the rounds that keep their prefixes.
    boolean reconfigure = round % 4 == 0;
    StoredHistory history = new StoredHistory(shared, "round-" + round);
    Multiset<Fault> faults = ingestWithFaults(history, INTERRUPTIONS, round, reconfigure);
    assertThat(history.gaps()).isEmpty();
    assertThat(history.digests()).as(history.cluster()).isEqualTo(reference.digests());
    if (!reconfigure) {
      assertThat(history.namedCounts()).isEqualTo(reference.namedCounts());
    }
    return faults;
  }

  /** What is left must equal a run with no faults on the records that are left. */
  private Multiset<Fault> rollBack(int round) throws InterruptedException {
    StoredHistory history =
        new StoredHistory(Endpoint.open(server.url(), "round_" + round), "rolled-back");
    Multiset<Fault> faults = ingestWithFaults(history, ROLLBACKS, round, false);
    Set<String> kept = history.attemptIds().collect(toSet());
    List<JsonNode> lost =
        reference.attempts().stream()
            .filter(row -> !kept.contains(row.get("id").asText()))
            .toList();
    List<JsonNode> gaps = history.gaps();
    assertThat(lost).allMatch(row -> gaps.stream().anyMatch(gap -> covers(gap, row)), "in " + gaps);
    assertThat(gaps).allMatch(gap -> lost.stream().anyMatch(row -> covers(gap, row)), "has a loss");
    gaps.forEach(gap -> events.add("gap " + gap.get("reason").asText()));

    StoredHistory expected = new StoredHistory(shared, "reference-" + round);
    Path left = buffer.without(lost.stream().map(row -> row.get("id").asText()).collect(toSet()));
    ingest(expected, left, FaultPlan.none(), false);
    assertThat(history.digests())
        .as("round %d", round)
        .filteredOn(FaultTest::outlivesGaps)
        .isEqualTo(expected.digests().stream().filter(FaultTest::outlivesGaps).toList());
    return faults;
  }

  /** A corrupt record that is lost in a gap is never read, so it leaves no "undecodable" gap. */
  private static boolean outlivesGaps(JsonNode digest) {
    return !digest.get("of").asText().equals("undecodable");
  }

  private static boolean covers(JsonNode gap, JsonNode attempt) {
    long start = attempt.get("start").asLong();
    return gap.get("since").asLong() <= start && start <= gap.get("until").asLong();
  }

  private Multiset<Fault> ingestWithFaults(
      StoredHistory history, List<Fault> faults, int round, boolean reconfigure)
      throws InterruptedException {
    FaultPlan plan = new FaultPlan(faults, round < 2 ? 1 : 12, inserts, random);
    FaultyProxy proxy = ingest(history, buffer.whole(), plan, reconfigure);
    assertThat(plan.pending()).as("faults that were never injected").isEmpty();
    assertThat(proxy.takenByStaleCopy).isEmpty();
    assertThat(history.mislabelled()).isEmpty();
    assertThat(history.storageFaults()).isEmpty();
    return proxy.injected;
  }

  /** Starts the ingester again, as a kubelet would, until it reaches the end of the capture. */
  private FaultyProxy ingest(StoredHistory into, Path whole, FaultPlan plan, boolean reconfigure)
      throws InterruptedException {
    Backups backups = new Backups(into.endpoint());
    try (FaultyProxy proxy = new FaultyProxy(server, backups, plan, () -> ingester.kill())) {
      Path capture = whole;
      for (int start = 0; ; start++) {
        int faultsBefore = proxy.injected.size();
        String prefixes = PREFIXES.get(reconfigure ? start % PREFIXES.size() : 0);
        int exit = run(into, capture, prefixes, proxy);
        assertThat(ingester.output()).doesNotContain("another ingester", "\tat ");
        if (exit == 0) {
          return proxy;
        }
        // It was killed, or it gave up after a minute of nothing but faults.
        assertThat(proxy.injected.size())
            .as("a fault to explain the exit: %s", ingester.output())
            .isGreaterThan(faultsBefore);
        proxy.awaitNoFault();
        if (reconfigure) {
          events.add("prefixes changed");
        }
        if (start % 2 == 0) {
          capture = buffer.trimUpTo(capture, into.attemptIds());
          events.add("buffer trimmed");
        }
      }
    }
  }

  private int run(StoredHistory into, Path capture, String prefixes, FaultyProxy proxy)
      throws InterruptedException {
    // A batch holds at most readBudget bytes of a capture, so this makes many small batches.
    Path config = scratch.write("config.yaml", "{readBudget: 100k, prefixes: " + prefixes + "}");
    ingester =
        Checkout.fdblens(
            scratch.newLog(into.cluster()),
            Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"),
            "ingest",
            "--once",
            "--capture=" + capture,
            "--config=" + config,
            "--cluster-name=" + into.cluster(),
            "--database=" + into.endpoint().database(),
            "--clickhouse=" + proxy.url());
    assertThat(ingester.process().waitFor(5, TimeUnit.MINUTES)).as(ingester::output).isTrue();
    return ingester.process().exitValue();
  }
}
