package io.fdblens.cli.filter;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks which values the filters could take in one window of one cluster. */
public record FilterValues(ClickHouse clickHouse, String cluster, Instant since, Instant until) {
  boolean anyMatches(String filter, String value) {
    return !ask("matching", Map.of("filter", filter, "typed", value)).isEmpty();
  }

  /** Up to five, the most similar first. */
  List<String> nearest(String filter, String value) {
    String query = filter.equals(FilterResolver.KEY) ? "nearest_keys" : "nearest_values";
    return ask(query, Map.of("filter", filter, "typed", value)).stream()
        .map(row -> row.get("value").asText())
        .toList();
  }

  List<JsonNode> ask(String query, Map<String, ?> more) {
    Map<String, Object> parameters = new HashMap<>(more);
    parameters.put("cluster", cluster);
    parameters.put("since", since.getEpochSecond());
    parameters.put("until", until.getEpochSecond());
    return clickHouse.query(Sql.load("cli/filter/" + query), parameters);
  }
}
