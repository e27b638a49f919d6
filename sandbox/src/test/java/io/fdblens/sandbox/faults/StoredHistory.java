package io.fdblens.sandbox.faults;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One cluster's rows, as counts and hashes. It asks the server for the columns, to miss none. */
record StoredHistory(Endpoint endpoint, String cluster) {
  /** These columns say when or in which batch a row was stored, so they differ between runs. */
  private static final Set<String> OF_THE_RUN =
      Set.of("cluster", "batch", "day", "month", "expires", "details_expire");

  /** The numbers of patterns, shapes and names depend on the prefixes and on where batches end. */
  private static final String NUMBERED = "(.*_)?(label|shape|name)";

  /** A row for the attempts, and one for each kind and step of the summaries. */
  List<JsonNode> digests() {
    List<Map<String, String>> summaries = columns("summaries");
    return query(
        "digests",
        Map.of(
            "attempt_columns",
            columns("attempts"),
            "groups",
            summaries.stream().filter(column -> column.get("function").isEmpty()).toList(),
            "aggregates",
            // The query sorts the losers, whose order depends on merges.
            summaries.stream()
                .filter(
                    column ->
                        !column.get("function").isEmpty() && !column.get("name").equals("losers"))
                .toList()));
  }

  /** How many operations each pattern has, and how many attempts each shape. */
  List<JsonNode> namedCounts() {
    return query("named_counts", Map.of());
  }

  List<JsonNode> mislabelled() {
    return query("mislabelled", Map.of());
  }

  List<JsonNode> storageFaults() {
    return query("storage_faults", Map.of());
  }

  List<JsonNode> gaps() {
    return query("gaps", Map.of());
  }

  /** Each has an id and a start. */
  List<JsonNode> attempts() {
    return query("attempts", Map.of());
  }

  Stream<String> attemptIds() {
    return attempts().stream().map(row -> row.get("id").asText());
  }

  private List<Map<String, String>> columns(String table) {
    return query("columns", Map.of("table", table)).stream()
        .map(row -> Map.of("name", row.get("name").asText(), "function", row.get("fn").asText()))
        .filter(column -> !OF_THE_RUN.contains(column.get("name")))
        .filter(column -> !column.get("name").matches(NUMBERED))
        .toList();
  }

  /** On a new connection, since an old one may lead to a server that has been killed. */
  private List<JsonNode> query(String file, Map<String, ?> values) {
    try (ClickHouse client = new ClickHouse(endpoint)) {
      return client.query(Sql.load("sandbox/faults/" + file, values), Map.of("cluster", cluster));
    }
  }
}
