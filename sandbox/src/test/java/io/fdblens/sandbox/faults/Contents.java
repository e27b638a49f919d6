package io.fdblens.sandbox.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Counts, sums and hashes of every table. It asks the server which there are, so none is missed.
 */
record Contents(ClickHouse client) {
  /** They say when or in which batch a row was stored, or pick any example. */
  private static final Set<String> OF_THE_RUN =
      Set.of(
          "cluster",
          "batch",
          "day",
          "month",
          "expires",
          "details_expire",
          "recorded_at",
          "example_id");

  /** The key rollup pools keys by label. */
  private static final Set<String> OF_A_POOL =
      Set.of("pooled", "key", "end_key", "first_key", "last_key", "keys");

  private static final List<String> KEY_SUMS = List.of("sampled", "atomics", "bytes", "latency_us");

  /** Without labels, it leaves out what depends on the configured prefixes. */
  Map<String, JsonNode> of(String cluster, boolean withLabels) {
    Map<String, JsonNode> digests = new TreeMap<>();
    for (JsonNode table : tables()) {
      String name = table.get("table").asText();
      if (withLabels || !name.equals("names")) {
        String sql = Sql.load("sandbox/faults/digest", digest(name, table, withLabels));
        digests.put(name, client.query(sql, Map.of("cluster", cluster)).get(0));
      }
    }
    return digests;
  }

  List<JsonNode> mislabelled(String cluster) {
    return client.query(Sql.load("sandbox/faults/mislabelled"), Map.of("cluster", cluster));
  }

  List<JsonNode> tables() {
    return client.query(Sql.load("sandbox/faults/columns"), Map.of());
  }

  private static Map<String, ?> digest(String name, JsonNode table, boolean withLabels) {
    boolean keys = name.equals("key_rollup");
    List<String> sums = keys ? KEY_SUMS : texts(table.get("sums"));
    Predicate<String> labelled = c -> c.endsWith("label") || (keys && OF_A_POOL.contains(c));
    List<String> columns =
        texts(table.get("names")).stream()
            .filter(
                column -> !OF_THE_RUN.contains(column) && (withLabels || !labelled.test(column)))
            .toList();
    List<String> aggregates = keys ? KEY_SUMS : texts(table.get("aggregates"));
    List<String> groups = columns.stream().filter(column -> !aggregates.contains(column)).toList();
    return Map.of(
        "table",
        name,
        "attempts",
        name.equals("attempts"),
        "counted",
        withLabels || sums.isEmpty(),
        // Rows merge at times of their own. Merging adds them up, so it hides no double.
        "final",
        name.equals("names") || !table.get("aggregates").isEmpty(),
        "columns",
        String.join(", ", columns),
        "sums",
        sums,
        "groups",
        String.join(", ", groups));
  }

  private static List<String> texts(JsonNode array) {
    return Streams.stream(array).map(JsonNode::asText).toList();
  }
}
