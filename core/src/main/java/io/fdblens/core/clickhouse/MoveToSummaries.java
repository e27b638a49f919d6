package io.fdblens.core.clickhouse;

import io.fdblens.core.Problem;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The part of migration 2 that moves the derived tables of schema 1 into {@code summaries}.
 *
 * <p>Each is copied into a staging table, which then becomes one partition of {@code summaries} in
 * one step. So a copy is there wholly or not at all, however many runs are interrupted or overlap.
 */
record MoveToSummaries(
    ClickHouse clickHouse, SchemaConnection connection, StatementAdapter adapter) {
  /** In order. The later copies read what the earlier ones have put into {@code summaries}. */
  static final List<String> TABLES =
      List.of(
          "checkpoints",
          "names",
          "history_gaps",
          "profiling_settings",
          "operation_rollup",
          "mutation_rollup",
          "shape_rollup",
          "conflict_rollup",
          "blames",
          "key_rollup");

  private static final String STAGING = "summaries_staging_";

  static boolean createsMovedTable(String statement) {
    return TABLES.stream()
        .anyMatch(table -> statement.startsWith("CREATE TABLE IF NOT EXISTS " + table));
  }

  void run() {
    Catalog catalog = Catalog.read(clickHouse);
    String local = adapter.localSuffix();
    if (catalog.hasTable("checkpoints" + local)) {
      connection.execute(Sql.load("core/schema/002/stop_schema_1", Map.of("local", local)));
    }
    for (String table : TABLES) {
      if (catalog.hasTable(table + local)) {
        copy(table);
      }
      for (String name : List.of(table, table + "_local")) {
        if (catalog.hasTable(name)) {
          connection.execute(drop(name));
        }
      }
    }
    catalog.tables().keySet().stream()
        .filter(name -> name.matches(STAGING + "\\w+"))
        .forEach(name -> connection.execute(drop(name)));
  }

  private void copy(String table) {
    String local = adapter.localSuffix();
    int partition = TABLES.indexOf(table) + 1;
    String copied = "summaries%s WHERE month = %d".formatted(local, partition);
    // Keys reach their rollup late, so its copy reads the attempts too.
    boolean hasSource =
        hasRows(table + local) || (table.equals("key_rollup") && hasRows("attempts" + local));
    if (!hasSource || hasRows(copied)) {
      return;
    }
    String staging = STAGING + UUID.randomUUID().toString().replace("-", "");
    connection.execute(
        adapter
            .withKnownSettings(StatementAdapter.split(Sql.load("core/schema/002")).get(0))
            .replaceFirst("summaries", staging)
            // Expired rows must stay until the copy is checked.
            .replaceFirst("SETTINGS", "SETTINGS max_number_of_merges_with_ttl_in_pool = 0,"));
    String select =
        StatementAdapter.split(
                Sql.load(
                    "core/schema/002/" + table, Map.of("local", local, "partition", partition)))
            .get(0);
    if (connection.execute("INSERT INTO " + staging + " " + select) > 0 && !hasRows(copied)) {
      connection.execute(
          "ALTER TABLE summaries%s REPLACE PARTITION %d FROM %s"
              .formatted(local, partition, staging));
      if (!hasRows(copied)) {
        throw new Problem(
            ClientErrors.ERROR,
            "the upgrade copied the table %s and cannot find the copy; run it through one server's URL"
                .formatted(table));
      }
    }
    connection.execute(drop(staging));
  }

  private boolean hasRows(String source) {
    return !clickHouse.query("SELECT 1 FROM " + source + " LIMIT 1", Map.of()).isEmpty();
  }

  private static String drop(String table) {
    return "DROP TABLE IF EXISTS " + table + " SETTINGS max_table_size_to_drop = 0";
  }
}
