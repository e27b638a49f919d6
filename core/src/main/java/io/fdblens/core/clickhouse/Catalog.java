package io.fdblens.core.clickhouse;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one node's database holds now.
 *
 * @param tables its tables and views, by name
 * @param version the newest migration that it has finished, or 0
 * @param layout what it remembers of the topology that it was made for
 */
record Catalog(Map<String, Table> tables, int version, String layout) {
  /** The comment on the tables that must not be mistaken for another tool's. */
  static final String OURS = "fdblens";

  /** The tables that have that comment. */
  static final List<String> COMMENTED =
      List.of("attempts", "summaries", "shard_history", "server_history", "load_history");

  record Table(String engine, String comment) {}

  /** Refuses a schema that is newer than this build's. */
  static Catalog read(ClickHouse clickHouse) {
    Map<String, Table> tables = new HashMap<>();
    for (JsonNode row :
        clickHouse.queryServer(
            Sql.load("core/schema/tables"), Map.of("database", clickHouse.endpoint().database()))) {
      tables.put(
          row.get("name").asText(),
          new Table(row.get("engine").asText(), row.get("comment").asText()));
    }
    if (!tables.containsKey("schema_versions")) {
      return new Catalog(tables, 0, "");
    }
    JsonNode row = clickHouse.query(Sql.load("core/schema/current_version"), Map.of()).get(0);
    int version = row.get("version").asInt();
    if (version > Schema.VERSION) {
      throw new Problem(
          Schema.TOO_NEW,
          "the ClickHouse schema is at version %d and this build knows only up to %d; upgrade fdblens"
              .formatted(version, Schema.VERSION));
    }
    return new Catalog(tables, version, row.get("topology").asText());
  }

  /** Whether every migration has run, and none of its tables has been dropped since. */
  boolean isCurrent() {
    String local = has("attempts_local") ? "_local" : "";
    return version == Schema.VERSION
        && has("heartbeats")
        && COMMENTED.stream().allMatch(name -> has(name) && comment(name + local).equals(OURS));
  }

  boolean has(String name) {
    return tables.containsKey(name);
  }

  /** Whether the name belongs to something other than a view. */
  boolean hasTable(String name) {
    Table table = tables.get(name);
    return table != null && !table.engine().equals("View");
  }

  String comment(String name) {
    return tables.getOrDefault(name, new Table("", "")).comment();
  }
}
