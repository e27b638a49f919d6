package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
  private static final ServerInfo NEWEST = new ServerInfo(false, false, 2607, true);

  private static Endpoint database(String name) {
    Endpoint endpoint = Endpoint.open(History.url(), name);
    new History(Endpoint.open(History.url(), "system")).rows("CREATE DATABASE `" + name + "`");
    return endpoint;
  }

  @Test
  void twoProcessesFinishAMigrationThatWasInterrupted() {
    Endpoint endpoint = database("half-made");
    List<String> statements =
        Schema.statements("001", new StatementAdapter(Topology.SINGLE, NEWEST));
    try (ClickHouse clickHouse = new ClickHouse(endpoint)) {
      clickHouse.execute(Sql.load("core/schema/versions"), Map.of());
      statements.subList(0, 6).forEach(sql -> clickHouse.execute(sql, Map.of()));
      assertThat(Schema.isCurrent(clickHouse)).isFalse();
    }

    Stream.generate(
            () ->
                CompletableFuture.runAsync(
                    () -> Schema.migrate(endpoint, Topology.SINGLE),
                    task -> new Thread(task).start()))
        .limit(2)
        .toList()
        .forEach(CompletableFuture::join);

    History history = new History(endpoint).ingest("wrap-1");
    assertThat(history.attempts()).isEqualTo(4);
    assertThat(history.rows("SHOW TABLES"))
        .isEqualTo(History.alone().ingest("wrap-1").rows("SHOW TABLES"));

    try (CaptureFile source = new CaptureFile(Rows.recorded("wrap-1"))) {
      Ingester service =
          new Ingester(
              new IngestConfig("other", endpoint, Spec.defaults(), false, "old", "", ""), source);
      CompletableFuture<Void> running =
          CompletableFuture.runAsync(service::run, task -> new Thread(task).start());
      await().atMost(Duration.ofSeconds(60)).until(() -> service.status().unready().isEmpty());

      history.rows("INSERT INTO schema_versions (version) SELECT " + (Schema.VERSION + 1));

      assertThatThrownBy(() -> running.get(60, TimeUnit.SECONDS))
          .hasMessageContaining("upgrade fdblens");
    }
    assertThatThrownBy(() -> history.ingest("wrap-2")).hasMessageContaining("upgrade fdblens");
  }

  @Test
  void makingADroppedTableAgainChangesNoCount() {
    History history = History.alone().ingest("wrap-2");
    List<String> totals = history.totals();

    history.rows("DROP TABLE heartbeats");

    assertThat(history.ingest("wrap-2").totals()).isEqualTo(totals);
    assertThat(history.number("SELECT count() FROM heartbeats")).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"operations", "transactions", "attempts", "summaries", "names"})
  void leavesAnotherToolsDatabaseAlone(String table) {
    History history = new History(database("foreign-" + table));
    history.rows("CREATE TABLE " + table + " (n UInt8) ENGINE = MergeTree ORDER BY n");

    assertThatThrownBy(() -> history.ingest("wrap-1"))
        .hasMessageContaining("another tool's " + table + "; use another database");
    assertThat(history.rows("SHOW TABLES")).containsExactly(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stored", "of_label", "place", "fdb-`profiles"})
  void answersInADatabaseOfAnyNameAndFromAnother(String database) {
    History history = new History(Endpoint.open(History.url(), database)).ingest("wrap-2");
    History elsewhere = new History(Endpoint.open(History.url(), "system"), history.cluster);
    String from = "SELECT count() FROM `" + database.replace("`", "\\`") + "`.";
    String window = "(cluster = {cluster:String}, since = 0, until = 2000000000, filters = map()";

    for (String view :
        List.of(
            "hot_keys" + window + ", kind = 'read', top = 3)",
            "conflict_pairs" + window + ", rank_by = 'wasted')",
            "findings" + window + ")",
            "notices" + window + ")",
            "conflicts",
            "table_sizes")) {
      assertThat(elsewhere.number(from + view)).as(view).isPositive();
    }
  }

  @Test
  void aFixToAViewReachesAnExistingDatabaseUnlessALaterReleaseMadeItsViews() {
    History history = History.alone().ingest("wrap-1");
    String stamp = "CREATE OR REPLACE VIEW views_revision AS (SELECT 1) COMMENT '%s 0123'";
    String faulty = "CREATE OR REPLACE VIEW clusters AS SELECT 'faulty' AS cluster";

    history.rows(faulty);
    history.rows(stamp.formatted("000001"));
    assertThat(history.ingest("wrap-1").rows("SELECT * FROM clusters"))
        .containsExactly(history.cluster);

    history.rows(faulty);
    history.rows(stamp.formatted("999999"));
    assertThat(history.ingest("wrap-1").rows("SELECT * FROM clusters")).containsExactly("faulty");
  }

  @Test
  void releasesBeforeTheNewerTableSettingsAreNotSentThem() {
    StatementAdapter lts =
        new StatementAdapter(Topology.SINGLE, new ServerInfo(false, false, 2508, false));
    List<String> statements =
        Stream.of("001", "002").flatMap(number -> Schema.statements(number, lts).stream()).toList();

    assertThat(statements)
        .noneMatch(sql -> sql.matches("(?s).*(auto_statistics_types|string_serialization).*"));
    try (ClickHouse clickHouse = new ClickHouse(database("lts"))) {
      statements.forEach(sql -> clickHouse.execute(sql, Map.of()));
    }
  }

  @Test
  void namesAWrongUrlOrPassword() {
    assertThatThrownBy(
            () ->
                new History(new Endpoint(History.url(), "x", "default", "hunter2", null))
                    .ingest("wrap-1"))
        .hasMessageContaining("refused the login")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(
            () -> new History(Endpoint.open("http://me:hunter2@127.0.0.1:1", "x")).ingest("wrap-1"))
        .hasMessageContaining("must read like")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "prod; false; Replicated\\w*MergeTree\\('/clickhouse/|Distributed\\('prod'",
        "''; true; Replicated\\w*MergeTree(\\((batch)?\\))?\\s"
      })
  void theReplicatedFormOfEveryStatementParses(String cluster, boolean inDatabase, String engine) {
    StatementAdapter layout =
        new StatementAdapter(
            new Topology(cluster, !inDatabase, List.of()),
            new ServerInfo(true, inDatabase, 2607, true));
    List<String> statements =
        Stream.of("001", "002")
            .flatMap(number -> Schema.statements(number, layout).stream())
            .toList();
    try (ClickHouse clickHouse = new ClickHouse(Endpoint.open(History.url(), "system"))) {
      for (String sql :
          statements.stream().filter(sql -> sql.startsWith("CREATE TABLE")).toList()) {
        assertThat(
                clickHouse
                    .query("SELECT formatQuery({sql:String}) AS sql", Map.of("sql", sql))
                    .get(0)
                    .get("sql")
                    .asText())
            .containsPattern("ENGINE = (" + engine + ")");
      }
    }
  }

  /** A replica refuses a second change while it rewrites its rows for the first. */
  @Test
  void theUpgradeChangesTheColumnsAndIndexesOfAttemptsInOneStatement() {
    assertThat(Schema.statements("002/attempts", new StatementAdapter(Topology.SINGLE, NEWEST)))
        .filteredOn(sql -> sql.contains(" COLUMN ") || sql.contains(" INDEX "))
        .hasSize(1);
  }

  @Test
  void keepsEachClusterOnOneShardAndAnswersFromEither(@TempDir Path directory) {
    History.assumeClickHouse();
    try (Shards shards = new Shards(directory, "")) {
      List<String> nodes = shards.urls();
      Map<String, ?> spec = shards.spec();
      // These two names hash to different shards.
      for (String cluster : List.of("east", "west")) {
        History here = new History(Endpoint.open(nodes.get(0), "sharded"), cluster);
        History there = new History(Endpoint.open(nodes.get(1), "sharded"), cluster);
        here.ingest(Rows.recorded("release-1"), spec);
        there.ingest(Rows.recorded("release-2"), spec);

        for (History history : List.of(here, there)) {
          assertThat(
                  history.row(
                      """
                      SELECT (SELECT countIf(key_pattern != '') FROM operations WHERE OURS AND op_type = 'get'),
                        (SELECT countIf(shape != '') FROM transactions WHERE OURS),
                        (SELECT count() FROM mutations WHERE OURS), (SELECT count() FROM conflict_ranges WHERE OURS),
                        (SELECT countIf(shape != '') FROM conflicts WHERE OURS),
                        (SELECT sum(sampled) FROM operation_buckets(cluster = {cluster:String}, since = 0, until = 2000000000, resolution = 0)),
                        (SELECT sum(sampled) FROM key_buckets(cluster = {cluster:String}, since = 0, until = 2000000000) WHERE kind = 'read'),
                        (SELECT count() FROM history_gaps WHERE OURS)
                      """))
              .isEqualTo("42010 16056 32508 60951 3850 74253 42010 0");
        }
      }
      assertThat(nodes)
          .map(
              node ->
                  new History(Endpoint.open(node, "sharded"))
                      .row(
                          "SELECT cluster FROM attempts_local UNION DISTINCT SELECT cluster FROM summaries_local"))
          .containsExactlyInAnyOrder("east", "west");
      assertPlacementIsOnShards(nodes, spec, directory);
      assertThatThrownBy(() -> new History(Endpoint.open(nodes.get(0), "sharded")).ingest("wrap-1"))
          .hasMessageContaining("was made for cluster two");
    }
  }

  /** One key is read before and after its shard moves. */
  private static void assertPlacementIsOnShards(
      List<String> nodes, Map<String, ?> spec, Path directory) {
    History here = new History(Endpoint.open(nodes.get(0), "sharded"), "north");
    for (int server = 1; server <= 2; server++) {
      Path file = directory.resolve("placed-" + server);
      long version = server * 100_000_000L;
      try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, server)) {
        capture.settings(1, 1, 1_000_000).server(server, "s" + server);
        capture.shard(new byte[0], server).shard(new byte[] {'z'}, server);
        capture.flush(version + 1, List.of(capture.attempt(version).get("k")));
      }
      here.ingest(file, spec);
    }
    for (String node : nodes) {
      assertThat(
              here.through(node)
                  .rows(
                      "SELECT servers FROM hot_shards(cluster = 'north', since = 1700000000, until = 1700000300, filters = map(), top = 9)"))
          .containsExactly("s1", "s2");
    }
  }
}
