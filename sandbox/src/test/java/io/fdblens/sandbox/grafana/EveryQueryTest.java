package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.testing.Roles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for each query in grafana/, whatever it asks. */
class EveryQueryTest {
  /** These do not depend on the window, or describe its emptiness. */
  private static final Set<String> ALWAYS_ANSWERED =
      Set.of(
          "Status",
          "Attempts",
          "Disk",
          "Release time",
          "cluster",
          "prefix",
          "pattern",
          "shape",
          "name",
          "operation");

  @Test
  void answersHaveColumnsThatTheDataSourceCanShow() {
    Screen screen =
        Screen.RELEASE
            .between(Histories.END.minus(Duration.ofDays(30)), Histories.END)
            .choosing("prefix", "shop/inventory", "/orders/hot/key (unknown)")
            .choosing("operation", "get", "commit")
            .choosing("datacenter", "dc-east", "dc-west");
    each(
        screen,
        (query, answer) -> {
          assertThat(answer.get("meta").findValuesAsText("name")).doesNotHaveDuplicates();
          assertThat(answer.get("meta").findValuesAsText("type"))
              .as(query.toString())
              .allMatch(
                  type ->
                      type.matches(
                          "(Nullable\\()?(U?Int(8|16|32|64)|Float(32|64)|Bool|String|DateTime.*)\\)?|LowCardinality\\(String\\)"));
          if (query.timeSeries()) {
            assertThat(answer.at("/meta/0/type").asText()).startsWith("DateTime");
            assertThat(answer.get("data").findValuesAsText("time")).as(query.toString()).isSorted();
          }
          if (query.kind() == GrafanaQuery.Kind.ALERT) {
            assertThat(answer.get("meta").findValuesAsText("type"))
                .filteredOn(type -> !type.contains("String"))
                .hasSize(1);
          }
        });
  }

  @Test
  void anEmptyWindowHasNoNumbers() {
    each(
        Screen.RELEASE.between(
            Instant.parse("2020-01-01T00:00:00Z"), Instant.parse("2020-01-01T01:00:00Z")),
        (query, answer) -> {
          if (!ALWAYS_ANSWERED.contains(query.title())) {
            assertThat(answer.get("data").valueStream().flatMap(JsonNode::valueStream))
                .as(query.toString())
                .noneMatch(cell -> cell.asDouble() != 0);
          }
        });
  }

  @Test
  void textThatLooksLikeSqlOrAMacroMatchesNothing() {
    String crafted = "\\' OR 1=1) -- $__toTime ${cluster}";
    Screen screen =
        Screen.of("tour")
            .typing("key", crafted)
            .typing("debug_id", crafted)
            .typing("attempt", crafted);
    for (String filter : List.of("prefix", "pattern", "shape", "name", "tenant", "datacenter")) {
      screen = screen.choosing(filter, crafted, "a,b");
    }
    each(
        screen,
        (query, answer) -> {
          boolean filtered =
              query.rawSql().contains("${prefix") || query.rawSql().contains("${attempt");
          if (filtered && !ALWAYS_ANSWERED.contains(query.title())) {
            assertThat(answer.get("data").valueStream().flatMap(JsonNode::valueStream))
                .as(query.toString())
                .noneMatch(cell -> cell.asDouble() != 0);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "outcomes(%s, filters = map('typo', ['a']))",
        "hot_regions(%s, filters = map('typo', ['a']), depth = 1, top = 1)",
        "recent_attempts(%s, filters = map('typo', ['a']), top = 1)",
        "findings(%s, filters = map('typo', ['a']))",
        "load_by(%s, filters = map(), dimension = 'typo')",
        "hot_keys(%s, filters = map(), kind = 'typo', top = 1)",
        "attempts_by(%s, filters = map(), dimension = 'typo')",
        "bytes_by(%s, filters = map(), dimension = 'typo')",
        "ranked_keys(%s, filters = map(), kind = 'read', rank_by = 'typo', top = 1)",
        "key_space(%s, filters = map(), kind = 'typo')",
        "contended_ranges(%s, filters = map(), rank_by = 'typo', top = 1)",
        "conflict_pairs(%s, filters = map(), rank_by = 'typo')",
        "extreme_attempts(%s, filters = map(), rank_by = 'typo', top = 1)"
      })
  void aMisspeltChoiceIsRefused(String call) {
    String sql = "SELECT * FROM " + call.formatted("cluster = 'release', since = 0, until = 60");
    assertThatThrownBy(() -> Histories.query(sql)).hasMessageContaining("Unknown element 'typo'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"debug_id", "key"})
  void aFilterThatAViewCannotApplyIsRefused(String filter) {
    String sql =
        "SELECT * FROM load_by_shape(cluster = 'release', since = 0, until = 2000000000, filters = map('%s', ['a']))";
    assertThatThrownBy(() -> Histories.query(sql.formatted(filter)))
        .hasMessageContaining("The filter " + filter + " applies only to");
  }

  @Test
  void twoShardsGiveTheSameAnswersAsOneServer(@TempDir Path directory) {
    Histories.dashboard();
    LocalClickHouse.Options a = LocalClickHouse.Options.defaults();
    LocalClickHouse.Options b = LocalClickHouse.Options.defaults();
    String shard = "<shard><replica><host>127.0.0.1</host><port>%d</port></replica></shard>";
    String xml =
        "<remote_servers><pair>%s%s</pair></remote_servers>"
            .formatted(shard.formatted(a.tcpPort()), shard.formatted(b.tcpPort()));
    try (LocalClickHouse first =
            LocalClickHouse.start(directory.resolve("a"), a.withConfigXml(xml));
        LocalClickHouse second =
            LocalClickHouse.start(directory.resolve("b"), b.withConfigXml(xml))) {
      List<String> nodes = List.of(first.url(), second.url());
      Spec spec =
          Specs.config(
              Map.of("clickhouse", Map.of("topology", Map.of("cluster", "pair", "nodes", nodes))));
      Histories.ingest(
          Endpoint.open(first.url(), Histories.DATABASE),
          "release",
          Histories.capture("release-2"),
          spec);
      // Ask on the node that holds none of the cluster's rows.
      for (String node : nodes) {
        try (ClickHouse clickHouse = new ClickHouse(Endpoint.open(node, Histories.DATABASE))) {
          if (clickHouse.query("SELECT 1 FROM attempts_local LIMIT 1", Map.of()).isEmpty()) {
            assertSameAnswers(clickHouse);
            return;
          }
        }
      }
      throw new AssertionError("both shards hold rows of one cluster");
    }
  }

  private static void assertSameAnswers(ClickHouse sharded) {
    Screen screen =
        Screen.RELEASE
            .choosing("pattern", "/orders/hot/key", "/events/?", "/users/?")
            .choosing("operation", "get", "commit")
            .choosing(
                "shape",
                Screen.RELEASE.texts("conflicts: Recent conflicts", "shape").toArray(String[]::new))
            .typing(
                "attempt",
                Screen.RELEASE.texts("conflicts: Recent conflicts", "example_id").get(0));
    each(
        screen,
        (query, answer) -> {
          List<JsonNode> rows = sharded.query(screen.sql(query), Map.of());
          if (!Set.of("Disk", "cluster").contains(query.title())) {
            assertThat(comparable(rows))
                .as(query.toString())
                .containsExactlyInAnyOrderElementsOf(
                    comparable(answer.get("data").valueStream().toList()));
          }
        });
  }

  /** Sums differ in their last digits, and any attempt with the property is a right example. */
  private static List<String> comparable(List<JsonNode> rows) {
    return rows.stream()
        .map(
            row ->
                row.propertyStream()
                    .filter(cell -> !cell.getKey().startsWith("example_"))
                    .map(Map.Entry::getValue)
                    .map(
                        cell -> cell.isNumber() ? "%.6g".formatted(cell.asDouble()) : cell.asText())
                    .collect(Collectors.joining("|")))
        .toList();
  }

  @Test
  void theRolesAllowNoMoreThanTheyMust() {
    assertThatThrownBy(() -> Histories.query("INSERT INTO summaries (cluster) SELECT 'x'"))
        .hasMessageContaining("denied access");
    for (String setting :
        List.of("max_memory_usage = 0", "max_execution_time = 0", "max_execution_time = 66")) {
      assertThatThrownBy(() -> Histories.query("SELECT 1 SETTINGS " + setting))
          .hasMessageContaining(setting.replaceAll(" .*", ""));
    }
    try (ClickHouse ingester = new ClickHouse(Histories.endpoint(Roles.INGESTER))) {
      for (String sql :
          List.of(
              "TRUNCATE TABLE summaries",
              "ALTER TABLE summaries DELETE WHERE 1",
              "DROP VIEW findings")) {
        assertThatThrownBy(() -> ingester.execute(sql, Map.of()))
            .hasMessageContaining("denied access");
      }
    }
  }

  @Test
  void clickHouseParsesTheScriptOfRoles() {
    List<String> statements =
        Splitter.on(";\n").omitEmptyStrings().splitToList(Sources.text("clickhouse/roles.sql"));
    assertThat(statements).hasSizeGreaterThan(3);
    for (String statement : statements) {
      assertThat(
              Histories.dashboard()
                  .query("SELECT formatQuery({sql:String}) AS sql", Map.of("sql", statement))
                  .get(0)
                  .get("sql")
                  .asText())
          .containsPattern("^(CREATE|GRANT) ");
    }
  }

  /** Dashboards share queries, and each distinct one runs once. */
  private static void each(Screen screen, BiConsumer<GrafanaQuery, JsonNode> check) {
    Screen.QUERIES.stream()
        .collect(Collectors.toMap(screen::sql, query -> query, (one, same) -> one))
        .entrySet()
        .parallelStream()
        .forEach(
            entry ->
                check.accept(
                    entry.getValue(),
                    Histories.dashboard()
                        .query(
                            entry.getKey(),
                            Map.of(),
                            ClickHouseFormat.JSON,
                            Sources.JSON::readTree)));
  }
}
