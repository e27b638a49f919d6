package io.fdblens.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.engine.LocalClickHouse;
import java.util.List;
import java.util.Map;

/** Queries one database of a local ClickHouse. */
public record HistoryQueries(LocalClickHouse server, String database) {
  public HistoryQueries(LocalClickHouse server) {
    this(server, "fdb_profiles");
  }

  public List<JsonNode> query(String sql) {
    try (var client = new ClickHouse(Endpoint.open(server.url(), database))) {
      return client.query(sql, Map.of());
    }
  }

  /** The first column of the first row. */
  public JsonNode value(String sql) {
    return query(sql).get(0).elements().next();
  }

  /** When the newest attempt began, in Unix seconds. It is 0 until there is a schema. */
  public double newest() {
    try {
      return value(TemplateFiles.fill(HistoryQueries.class, "newest.sql", Map.of())).asDouble();
    } catch (Problem e) {
      return 0;
    }
  }
}
