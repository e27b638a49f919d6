package io.fdblens.sandbox.live;

import static io.fdblens.sandbox.live.ProfiledCluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.LocalityUtil;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalFoundationDb.Size;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Placement and the cluster's own counters, on three processes. */
@ExtendWith(Servers.class)
@SuppressWarnings("try") // The processes only have to be running.
class LivePlacementTest {
  private static final String HOT_KEY = "/users/hot/key";
  private static final Size SMALL_SHARDS =
      new Size(3, "double", List.of("min_shard_bytes=50000", "shard_bytes_per_sqrt_bytes=0"));

  @TempDir Path home;

  @BeforeEach
  void needsServers() {
    Servers.assume(LocalFoundationDb.class, LocalClickHouse.class);
  }

  @Test
  void aHotKeysServersAreThoseOfTheLocalityApiBeforeAndAfterAMove(LocalClickHouse clickHouse) {
    HistoryQueries history = new HistoryQueries(clickHouse, "live_placement");
    ScratchDirectory directory = new ScratchDirectory(home);
    try (var cluster = new ProfiledCluster(LocalFoundationDb.start(home, SMALL_SHARDS), directory);
        Database database =
            FDB.selectAPIVersion(710).open(cluster.server().clusterFile().toString())) {
      fill(database);
      eventually().until(() -> shards(database) >= 10);
      cluster.server().fdbcli("profile client set 0.5 100MB");
      try (Child ingester =
              cluster.ingest(history, Map.of(), cluster.flag(), "--cluster-name=live");
          Child shop =
              ShopCommand.start(
                  directory,
                  cluster.server(),
                  "--rate=200",
                  "--fix-at=9999",
                  "--release-at=9999",
                  "--flush-every=1")) {
        Stay before = awaitStay(database, history);
        String leaving = before.servers().split(", ", -1)[0];
        cluster.server().fdbcli("exclude FORCE no_wait " + leaving);
        eventually()
            .atMost(Duration.ofMinutes(4))
            .until(() -> !addresses(database).contains(leaving));
        Stay after = awaitStay(database, history);

        assertThat(after.servers()).isNotEqualTo(before.servers());
        for (Stay stay : List.of(before, after)) {
          assertThat(serversInFinding(history, stay.window())).isEqualTo(stay.servers());
        }
        assertThat(
                history.query("FROM hot_shards(%s, top = 99) SELECT 1".formatted(after.window())))
            .hasSizeGreaterThanOrEqualTo(10);
        JsonNode busiest =
            history
                .query("FROM hot_servers(%s, top = 1) SELECT *".formatted(after.window()))
                .get(0);
        assertThat(after.servers()).contains(busiest.get("server").asText());
        assertThat(busiest.get("zone").asText()).startsWith("machine-");
        assertThat(busiest.get("query_rate").asDouble()).isGreaterThan(20);

        Path capture = directory.file("capture.fdbkv.gz");
        cluster.run("capture", cluster.flag(), capture.toString());
        HistoryQueries copy = new HistoryQueries(clickHouse, "live_placement_copy");
        cluster
            .ingest(copy, Map.of(), "--capture=" + capture, "--cluster-name=live", "--once")
            .awaitSuccess("ingest");
        assertThat(serversInFinding(copy, after.window())).isEqualTo(after.servers());
      }
    }
  }

  @Test
  void whenHalfOfTheClientsOptOutHalfOfTheTrafficIsSeen(LocalClickHouse clickHouse) {
    HistoryQueries history = new HistoryQueries(clickHouse, "live_share");
    ScratchDirectory directory = new ScratchDirectory(home);
    try (var cluster =
        new ProfiledCluster(LocalFoundationDb.start(home, SMALL_SHARDS), directory)) {
      cluster.server().fdbcli("profile client set 0.2 100MB");
      String[] calm = {"--rate=75", "--release-at=9999", "--fix-at=9999"};
      try (Child seen = ShopCommand.start(directory, cluster.server(), calm);
          Child unseen =
              ShopCommand.start(
                  directory, cluster.server(), calm[0], calm[1], calm[2], "--unprofiled");
          Child ingester =
              cluster.ingest(history, Map.of(), cluster.flag(), "--cluster-name=live")) {
        String window = "cluster = 'live', since = %d, until = %d".formatted(now(), now() + 600);
        String share = "SELECT * FROM profiled_share(" + window + ")";
        eventually()
            .atMost(Duration.ofMinutes(3))
            .pollInterval(Duration.ofSeconds(5))
            .until(() -> !history.query(share).get(0).get("attempt_share").isNull());

        JsonNode row = history.query(share).get(0);
        assertThat(row.get("attempt_share").asDouble()).isBetween(0.4, 0.6);
        assertThat(history.query("FROM notices(" + window + ", filters = map()) SELECT *"))
            .anySatisfy(
                notice ->
                    assertThat(notice.toString())
                        .contains("warning")
                        .containsPattern("Profiling sees only about [45]\\d%"));
      }
    }
  }

  /** Half a minute, as the arguments of a view, in which the hot key was on these servers. */
  private record Stay(String window, String servers) {}

  private static Stay awaitStay(Database database, HistoryQueries history) {
    while (true) {
      String servers = addresses(database);
      // A move is dated to within 10 s.
      long from = now() / 10 * 10 + 20;
      eventually()
          .until(() -> history.newest() > from + 35 || !addresses(database).equals(servers));
      if (addresses(database).equals(servers)) {
        return new Stay(
            "cluster = 'live', since = %d, until = %d, filters = map()".formatted(from, from + 30),
            servers);
      }
    }
  }

  private static String serversInFinding(HistoryQueries history, String window) {
    Map<String, String> servers = new HashMap<>();
    history
        .query("SELECT subject, servers FROM findings(" + window + ")")
        .forEach(row -> servers.put(row.get("subject").asText(), row.get("servers").asText()));
    assertThat(servers).containsKey(HOT_KEY);
    return servers.get(HOT_KEY);
  }

  private static String addresses(Database database) {
    return Stream.of(
            database.<String[]>run(
                transaction ->
                    LocalityUtil.getAddressesForKey(transaction, HOT_KEY.getBytes(UTF_8)).join()))
        .sorted()
        .collect(joining(", "));
  }

  private static long shards(Database database) {
    try (var keys = LocalityUtil.getBoundaryKeys(database, new byte[0], new byte[] {(byte) 0xff})) {
      return Iterators.size(keys);
    }
  }

  /** The shop's users, with 4 MB of profiles. */
  private static void fill(Database database) {
    for (int batch = 0; batch < 50; batch++) {
      int first = 100 * batch;
      database.run(
          transaction -> {
            for (int user = first; user < first + 100; user++) {
              transaction.set(("/users/" + user + "/profile").getBytes(UTF_8), new byte[800]);
            }
            return first;
          });
    }
  }

  private static long now() {
    return Instant.now().getEpochSecond();
  }
}
