package io.fdblens.core.clickhouse;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.fdblens.core.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Brings a database to this build's schema. Every statement of a migration can be repeated and its
 * number is recorded last, so an interrupted or concurrent run needs no lock and no repair.
 */
public final class Schema {
  public static final int VERSION = 1;

  private Schema() {}

  /** Needs only the right to read when the schema is current. */
  public static void migrate(Endpoint endpoint, Topology topology) {
    List<String> nodes = topology.nodes().isEmpty() ? List.of(endpoint.url()) : topology.nodes();
    for (String node : nodes) {
      try (ClickHouse clickHouse = new ClickHouse(endpoint.withUrl(node))) {
        migrate(clickHouse, topology);
      }
    }
  }

  /** Whether the database has the whole of this build's schema, whatever its topology. */
  public static boolean isCurrent(ClickHouse clickHouse) {
    return installed(clickHouse).version() == VERSION;
  }

  private static void migrate(ClickHouse clickHouse, Topology topology) {
    Installed installed = installed(clickHouse);
    if (installed.version() > 0 && !installed.layout().equals(topology.layout())) {
      throw new Problem(
          "TopologyMismatch",
          "the ClickHouse database was made for %s, not for %s; correct clickhouse.topology or use another database"
              .formatted(installed.layout(), topology.layout()));
    }
    if (installed.version() == 0) {
      clickHouse.createDatabase();
      refuseForeignTables(clickHouse);
      clickHouse.execute(Sql.load("core/schema/versions"), Map.of());
    }
    for (int version = installed.version() + 1; version <= VERSION; version++) {
      statements(version, topology).forEach(sql -> clickHouse.execute(sql, Map.of()));
      clickHouse.execute(
          Sql.load("core/schema/record_version"),
          Map.of("version", version, "topology", topology.layout()));
    }
  }

  private record Installed(int version, String layout) {}

  private static Installed installed(ClickHouse clickHouse) {
    JsonNode row;
    try {
      row = clickHouse.query(Sql.load("core/schema/current_version"), Map.of()).get(0);
    } catch (Problem problem) {
      if (problem.reason().equals(Failures.SCHEMA_MISSING)) {
        return new Installed(0, "");
      }
      throw problem;
    }
    int version = row.get("version").asInt();
    if (version > VERSION) {
      throw new Problem(
          "SchemaTooNew",
          "the ClickHouse schema is at version %d and this build knows only up to %d; upgrade fdblens"
              .formatted(version, VERSION));
    }
    return new Installed(version, row.get("topology").asText());
  }

  private static void refuseForeignTables(ClickHouse clickHouse) {
    JsonNode row = clickHouse.query(Sql.load("core/schema/foreign_tables"), Map.of()).get(0);
    if (row.get("tables").asInt() > 0) {
      throw new Problem(
          "DatabaseInUse",
          "the ClickHouse database has another tool's operations, mutations or conflict_ranges table; use another database");
    }
  }

  /** The statements of one migration. */
  public static List<String> statements(int version, Topology topology) {
    Function<String, String> engine = name -> topology.replicated() ? replicated(name) : name;
    Function<String, String> distribute =
        tables -> topology.distributed() ? distributed(tables, topology.cluster()) : "";
    String script =
        Sql.load(
            "core/schema/%03d".formatted(version),
            Map.of(
                "local", topology.distributed() ? "_local" : "",
                "engine", engine,
                "distribute", distribute));
    return Splitter.onPattern("(?m);$")
        .trimResults()
        .omitEmptyStrings()
        .splitToList(script.replaceAll("(?m)^\\s*--.*$", ""));
  }

  private static String replicated(String engine) {
    List<String> nameAndArguments =
        Splitter.on(CharMatcher.anyOf("()")).omitEmptyStrings().splitToList(engine);
    return "Replicated%s('/clickhouse/tables/{shard}/{database}/{table}', '{replica}'%s)"
        .formatted(
            nameAndArguments.get(0),
            nameAndArguments.size() > 1 ? ", " + nameAndArguments.get(1) : "");
  }

  private static String distributed(String tables, String cluster) {
    return Splitter.on(CharMatcher.whitespace())
        .omitEmptyStrings()
        .splitToStream(tables)
        .map(
            table ->
                Sql.load(
                    "core/schema/parts/distributed", Map.of("table", table, "cluster", cluster)))
        .collect(joining("\n", "", "\n"));
  }
}
