package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.ingester.forget.HistoryEraser;
import io.fdblens.ingester.forget.PrefixToErase;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.Roles;
import io.fdblens.testing.Rows;
import io.fdblens.testing.TestingProxy;
import io.fdblens.testing.TestingProxy.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Upgrades a database that the release of schema 1 wrote. {@code schema-1.zip} has its tables, and
 * what that release's views answered. Five of its clusters hold a tenth of {@code release-1}, and
 * are named for where their ingester stopped or was killed; four of those have blame pending.
 */
class UpgradeTest {
  private static final List<String> CLUSTERS =
      List.of("finished", "between-batches", "after-commit", "mid-batch", "before-checkpoint");

  /** When the tables were written. Their expiry is moved on by the time since. */
  private static final long WRITTEN = 1_798_917_200;

  private static final Map<String, byte[]> FILES = new HashMap<>();

  @BeforeAll
  static void unzip() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Resources.getResource(UpgradeTest.class, "schema-1.zip").openStream())) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        FILES.put(entry.getName(), zip.readAllBytes());
      }
    }
  }

  @Test
  void answersAsBeforeAndGoesOnWithNoGapAndNoDoubleCount(@TempDir Path directory)
      throws IOException {
    Endpoint endpoint = released("upgraded");

    Schema.migrate(endpoint, Topology.SINGLE);

    assertAnswersAsBefore(endpoint, sql -> true);
    assertWhatWasTakenFromKeysExpires(endpoint);
    Path later = later(directory);
    History unbroken = History.alone().ingest(later);
    assertThat(unbroken.attempts()).isGreaterThan(1500);
    for (String cluster : CLUSTERS) {
      History history = new History(endpoint, cluster).ingest(later);
      assertThat(history.totals()).as(cluster).isEqualTo(unbroken.totals());
      assertThat(history.gaps()).isEmpty();
      assertThat(history.notices()).as(cluster).noneMatch(notice -> notice.startsWith("error"));
    }
    String columns =
        "SELECT table, name, type, compression_codec FROM system.columns WHERE database = currentDatabase() ORDER BY ALL";
    assertForgets(new History(endpoint, "finished"), "/users/warm");
    assertThat(new History(endpoint).rows(columns)).isEqualTo(unbroken.rows(columns));
  }

  @Test
  void copiesEverythingOnceThoughItIsInterruptedAndRunTwiceAtOnce() throws IOException {
    Endpoint endpoint = released("interrupted");
    // Each run gets a few changes further, and never learns that the last one was made.
    AtomicInteger changesLeft = new AtomicInteger();
    try (TestingProxy proxy =
        new TestingProxy(
            request -> {
              Reply reply = request.forward(History.url());
              boolean moves = request.body().matches("(?s)(INSERT|ALTER TABLE summaries|DROP).*");
              return moves && changesLeft.decrementAndGet() < 0 ? Reply.NONE : reply;
            })) {
      for (int changes : List.of(0, 1, 2, 3, 5, 6, 1, 0)) {
        changesLeft.set(changes);
        assertThatThrownBy(
                () -> Schema.migrate(Endpoint.open(proxy.url(), "interrupted"), Topology.SINGLE))
            .hasMessageContaining("cannot reach");
      }
    }

    Stream.generate(
            () ->
                CompletableFuture.runAsync(
                    () -> Schema.migrate(endpoint, Topology.SINGLE),
                    task -> new Thread(task).start()))
        .limit(2)
        .toList()
        .forEach(CompletableFuture::join);

    assertAnswersAsBefore(endpoint, firstOfEachView());
    assertThat(
            new History(endpoint)
                .rows(
                    "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine != 'View' ORDER BY name"))
        .containsExactly(
            "attempts",
            "heartbeats",
            "load_history",
            "schema_versions",
            "server_history",
            "shard_history",
            "summaries");
  }

  @Test
  void upgradesEachShardUnderTheShippedRoles(@TempDir Path directory) throws IOException {
    History.assumeClickHouse();
    String users =
        Roles.usersXml("sharded")
            .replace("ON MergeTree,", "ON Distributed, TABLE ENGINE ON MergeTree,");
    try (Shards shards = new Shards(directory, users)) {
      Topology topology = new Topology(Shards.CLUSTER, false, shards.urls());
      shards.urls().forEach(url -> create(Endpoint.open(url, "sharded"), topology));
      String url = shards.urls().get(0);
      loadAll(Endpoint.open(url, "sharded"));

      assertThatThrownBy(
              () ->
                  Schema.migrate(new Endpoint(url, "sharded", Roles.INGESTER, "", null), topology))
          .hasMessageContaining("grant it the role fdblens_schema");
      Schema.migrate(new Endpoint(url, "sharded", Roles.SCHEMA, "", null), topology);

      assertAnswersAsBefore(Endpoint.open(shards.urls().get(1), "sharded"), firstOfEachView());
      Map<String, ?> spec = shards.spec();
      for (String cluster : List.of("finished", "mid-batch")) {
        History history =
            new History(new Endpoint(url, "sharded", Roles.INGESTER, "", null), cluster)
                .ingest(later(directory), spec);
        assertThat(history.totals()).isEqualTo(new History().ingest(later(directory)).totals());
      }
    }
  }

  /** The tenth of the records that the released build was given, and those that came after. */
  private static Path later(Path directory) {
    return Rows.filter(
        Rows.recorded("release-2"),
        directory.resolve("tenth"),
        row -> Rows.id(row).charAt(1) <= '5');
  }

  private static void assertForgets(History history, String prefix) {
    String word = prefix.substring(prefix.lastIndexOf('/') + 1);
    assertThat(history.rowsWith(word)).isPositive();
    try (HistoryEraser erasure =
        new HistoryEraser(
            history.endpoint,
            Topology.SINGLE,
            history.cluster,
            new PrefixToErase(Bytes.parse(prefix)))) {
      erasure.erase();
    }
    assertThat(history.rowsWith(word)).isZero();
  }

  private static void assertWhatWasTakenFromKeysExpires(Endpoint endpoint) {
    History history = new History(endpoint);
    String lasting =
        "SELECT count() FROM summaries WHERE position(toString(tuple(*)), '/users') > 0";
    assertThat(history.number(lasting)).isPositive();
    assertThat(history.number(lasting + " AND expires > now() + INTERVAL 91 DAY")).isZero();
  }

  private static Predicate<String> firstOfEachView() {
    Set<String> views = new HashSet<>();
    return sql -> views.add(sql.replaceFirst("(?s).*? FROM (\\w+).*", "$1"));
  }

  private static void assertAnswersAsBefore(Endpoint endpoint, Predicate<String> asked)
      throws IOException {
    Map<String, List<String>> answers =
        new ObjectMapper().readValue(FILES.get("answers.json"), new TypeReference<>() {});
    assertThat(answers).hasSizeGreaterThan(50);
    answers.keySet().removeIf(asked.negate());
    answers.forEach(
        (sql, before) -> assertThat(new History(endpoint).rows(sql)).as(sql).isEqualTo(before));
  }

  private static Endpoint released(String database) {
    Endpoint endpoint = Endpoint.open(History.url(), database);
    create(endpoint, Topology.SINGLE);
    loadAll(endpoint);
    return endpoint;
  }

  private static void create(Endpoint endpoint, Topology topology) {
    new History(Endpoint.open(endpoint.url(), "system"))
        .rows("CREATE DATABASE " + endpoint.database());
    StatementAdapter layout =
        new StatementAdapter(topology, new ServerInfo(false, false, 2607, true));
    try (ClickHouse clickHouse = new ClickHouse(endpoint)) {
      clickHouse.execute(Sql.load("core/schema/versions"), Map.of());
      StatementAdapter.split(Sql.load("core/schema/001")).stream()
          .flatMap(sql -> layout.fit(sql).stream())
          .forEach(sql -> clickHouse.execute(sql, Map.of()));
      clickHouse.execute(
          "INSERT INTO schema_versions SELECT 1, {layout:String}, now()",
          Map.of(
              "layout", topology.cluster().equals(Shards.CLUSTER) ? "cluster two" : "one server"));
    }
  }

  private static void loadAll(Endpoint endpoint) {
    try (ClickHouse clickHouse =
        new ClickHouse(endpoint, Map.of("distributed_foreground_insert", "1"))) {
      FILES.forEach(
          (file, rows) -> {
            if (file.endsWith(".native")) {
              load(clickHouse, file.replace(".native", ""), rows);
            }
          });
    }
  }

  /** By way of a table with no TTL, so that the rows last however long ago they were written. */
  private static void load(ClickHouse clickHouse, String table, byte[] rows) {
    clickHouse.execute(
        "CREATE OR REPLACE TABLE loading ENGINE = Memory AS SELECT * FROM %s LIMIT 0"
            .formatted(table),
        Map.of());
    clickHouse.insert("loading", Map.of(), ClickHouseFormat.Native, out -> out.write(rows));
    long since = Math.max(0, Instant.now().getEpochSecond() - WRITTEN);
    List<String> columns =
        clickHouse.query("DESCRIBE loading", Map.of()).stream()
            .map(column -> column.get("name").asText())
            .map(name -> name.matches("expires|details_expire") ? name + " + " + since : name)
            .toList();
    clickHouse.execute(
        "INSERT INTO %s SELECT %s FROM loading".formatted(table, String.join(", ", columns)),
        Map.of());
    clickHouse.execute("DROP TABLE loading", Map.of());
  }
}
