package io.fdblens.sandbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Scratch;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.traffic.Traffic;
import io.fdblens.sandbox.traffic.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ingests one capture with the packaged command, once in peace and once under about 30 faults.
 * {@code -Dfaults=1000} adds denser rounds until that many are injected, and {@code -Dfaults.seed}
 * draws another capture and other faults.
 */
class FaultTest {
  private static final int FAULTS = Integer.getInteger("faults", 1);
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final String REFERENCE = "reference";
  private static final List<String> PREFIXES =
      List.of("[/users, /orders]", "[/users/hot, /sessions, /config]", "[]");

  /** A small batch then takes several blocks, as a large one does. */
  private static final String SMALL_BLOCKS =
      "<profiles><default><max_block_size>100</max_block_size></default></profiles>";

  private final Random random = new Random(SEED);
  private final Multiset<String> events = TreeMultiset.create();
  private Scratch scratch;
  private Buffer buffer;
  private LocalClickHouse server;
  private Endpoint endpoint;
  private ClickHouse client;
  private volatile Child ingester;

  @BeforeEach
  void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) {
    Servers.assume(LocalClickHouse.class);
    scratch = new Scratch(directory);
    buffer = new Buffer(scratch, SEED);
    server =
        LocalClickHouse.start(
            scratch.file("clickhouse"),
            LocalClickHouse.Options.defaults().withUsersXml(SMALL_BLOCKS));
    endpoint = Endpoint.open(server.url(), "fdb_profiles");
    client = new ClickHouse(endpoint);
  }

  @AfterEach
  void stop() {
    if (ingester != null) {
      ingester.kill();
    }
    if (server != null) {
      client.close();
      server.close();
    }
  }

  @Test
  void everyTableEndsAsIfThereHadBeenNoFault() throws Exception {
    Multiset<String> inserts = ingest(REFERENCE, FaultPlan.none(), false).inserts;
    assertThat(storedIds(REFERENCE)).hasSize(buffer.records() - buffer.records() / 500);
    for (JsonNode table : new Contents(client).tables()) {
      assertThat(inserts).contains(table.get("table").asText());
      // As if the other clusters wrote so much that a token is forgotten within seconds.
      client.execute(
          "ALTER TABLE {table:Identifier} MODIFY SETTING non_replicated_deduplication_window = 4",
          Map.of("table", table.get("table").asText()));
    }
    inserts.removeIf("schema_versions"::equals);

    Path small = scratch.file("small.fdbkv.gz");
    Traffic.of(Workload.SHOP, 500).write(small);
    try (Neighbours neighbours = new Neighbours(endpoint, small)) {
      for (int round = 0, injected = 0; injected < FAULTS; round++) {
        // Labels can be compared only in the rounds that keep their prefixes.
        boolean reconfigure = round % 2 == 0;
        String cluster = "round-" + round;
        FaultPlan plan = new FaultPlan(inserts, round == 0 ? 1 : 4, random);
        Multiset<Fault> faults = ingest(cluster, plan, reconfigure).injected;

        Contents contents = new Contents(reconnect());
        assertThat(contents.of(cluster, !reconfigure))
            .as("%s of seed %d", cluster, SEED)
            .containsExactlyInAnyOrderEntriesOf(contents.of(REFERENCE, !reconfigure));
        assertThat(contents.mislabelled(cluster)).isEmpty();
        assertThat(plan.pending().entries()).as("faults that were never injected").isEmpty();
        injected += faults.size();
        faults.forEach(fault -> events.add(fault.name()));
        System.out.printf("%d rounds agree after %d faults: %s%n", round + 1, injected, events);
      }
      List<String> others = neighbours.finish();
      Contents contents = new Contents(client);
      Map<String, JsonNode> first = contents.of(others.get(0), true);
      assertThat(others).allSatisfy(name -> assertThat(contents.of(name, true)).isEqualTo(first));
      System.out.printf("%d other clusters wrote meanwhile, and agree%n", others.size());
    }
  }

  /** Starts the ingester again, as a kubelet would, until it reaches the end of the capture. */
  private FaultyProxy ingest(String cluster, FaultPlan plan, boolean reconfigure)
      throws IOException, InterruptedException {
    try (FaultyProxy proxy = new FaultyProxy(server, plan, () -> ingester.kill())) {
      Path capture = buffer.whole();
      for (int life = 0; ; life++) {
        int faultsBefore = proxy.injected.size();
        String prefixes = PREFIXES.get(reconfigure ? life % PREFIXES.size() : 0);
        if (run(cluster, capture, prefixes, proxy) == 0) {
          return proxy;
        }
        assertThat(proxy.injected.size())
            .as("a fault to explain the exit: %s", ingester.output())
            .isGreaterThan(faultsBefore);
        assertThat(ingester.output()).doesNotContain("another ingester", "\tat ");
        proxy.awaitCalm();
        if (reconfigure) {
          events.add("prefixes changed");
        }
        if (life % 2 == 0) {
          capture = buffer.trimmedUpTo(storedIds(cluster).stream());
          events.add("buffer trimmed");
        }
      }
    }
  }

  private int run(String cluster, Path capture, String prefixes, FaultyProxy proxy)
      throws InterruptedException {
    // A batch takes one budget from a capture, so this makes many small ones.
    Path config = scratch.write("config.yaml", "{readBudget: 100k, prefixes: " + prefixes + "}");
    ingester =
        Checkout.fdblens(
            scratch.newLog(cluster),
            Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"),
            "ingest",
            "--once",
            "--capture=" + capture,
            "--config=" + config,
            "--cluster-name=" + cluster,
            "--clickhouse=" + proxy.url());
    assertThat(ingester.process().waitFor(5, TimeUnit.MINUTES)).as(ingester::output).isTrue();
    return ingester.process().exitValue();
  }

  /** A connection in the pool may lead to a server that has been killed since. */
  private ClickHouse reconnect() {
    client.close();
    client = new ClickHouse(endpoint);
    return client;
  }

  private List<String> storedIds(String cluster) {
    String sql = "SELECT transaction_id FROM transactions WHERE cluster = {cluster:String}";
    return reconnect().query(sql, Map.of("cluster", cluster)).stream()
        .map(row -> row.get("transaction_id").asText())
        .toList();
  }
}
