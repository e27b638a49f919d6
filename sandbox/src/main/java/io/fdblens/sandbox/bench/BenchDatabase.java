package io.fdblens.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.testing.Roles;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** One database on a ClickHouse of its own, so that all of the server's work is for it. */
final class BenchDatabase implements AutoCloseable {
  private static final String NAME = "fdb_profiles";

  final ClickHouse client;

  private final LocalClickHouse server;

  BenchDatabase(ScratchDirectory directory) {
    server =
        LocalClickHouse.start(
            directory.path(),
            LocalClickHouse.Options.defaults().withUsersXml(Roles.usersXml(NAME)));
    try (ClickHouse system = new ClickHouse(Endpoint.open(url(), "system"))) {
      system.execute("CREATE DATABASE IF NOT EXISTS " + NAME, Map.of());
    }
    client = new ClickHouse(Endpoint.open(url(), NAME));
  }

  String url() {
    return server.url();
  }

  ClickHouse asDashboard() {
    return new ClickHouse(new Endpoint(url(), NAME, Roles.DASHBOARD, "", null));
  }

  /** Replaces the views of a database that an earlier build left. */
  void renewViews() {
    Schema.migrate(Endpoint.open(url(), NAME), Topology.SINGLE);
  }

  double cpuSeconds() {
    return ProcessUsage.cpuSeconds(server.pid());
  }

  /** Waits until the server has begun no merge for half a second. */
  void settle() {
    for (int quiet = 0; quiet < 2; ) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
      quiet = client.query("SELECT 1 FROM system.merges", Map.of()).isEmpty() ? quiet + 1 : 0;
    }
  }

  /** The bytes of each table once every partition is one part, largest first. */
  Map<String, Long> mergedBytes() {
    for (String table : parts().keySet()) {
      client.execute(
          "OPTIMIZE TABLE {table:Identifier} FINAL SETTINGS optimize_skip_merged_partitions = 1",
          Map.of("table", table));
    }
    return bytes();
  }

  Map<String, Long> bytes() {
    return byTable(row -> row.get("bytes").asLong());
  }

  Map<String, Long> parts() {
    return byTable(row -> row.get("parts").asLong());
  }

  /** The stored cluster, its span from {@code since} to {@code until}, and a failed attempt. */
  JsonNode history() {
    return client.query(Sql.load("sandbox/bench/history"), Map.of()).get(0);
  }

  long operations() {
    List<JsonNode> rows = client.query("SELECT count() AS n FROM operations", Map.of());
    return rows.get(0).get("n").asLong();
  }

  static long total(Map<String, Long> byTable) {
    return byTable.values().stream().mapToLong(Long::longValue).sum();
  }

  private Map<String, Long> byTable(ToLongFunction<JsonNode> figure) {
    Map<String, Long> figures = new LinkedHashMap<>();
    for (JsonNode row : client.query(Sql.load("sandbox/bench/parts"), Map.of())) {
      figures.put(row.get("table").asText(), figure.applyAsLong(row));
    }
    return figures;
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
