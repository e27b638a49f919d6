package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The time that a cluster's samples span. Both ends are the epoch if it has none.
 *
 * @param readThrough how far the ingester has read, which goes on while the cluster is idle
 */
public record HistorySpan(String cluster, Instant first, Instant last, Instant readThrough) {
  /** With no name, it is that of the database's only cluster. */
  public static HistorySpan of(ClickHouse clickHouse, @Nullable String name) {
    if (!Schema.isCurrent(clickHouse)) {
      throw new Problem(
          "SchemaMissing",
          "the ClickHouse database lacks this version's schema; check --database, or run fdblens ingest");
    }
    List<String> known =
        clickHouse.query(Sql.load("cli/report/clusters"), Map.of()).stream()
            .map(row -> row.get("cluster").asText())
            .toList();
    if (known.isEmpty()) {
      throw new Problem("NoHistory", "no ingester has written to the ClickHouse database yet");
    }
    if (name == null ? known.size() > 1 : !known.contains(name)) {
      throw new Problem(
          BadInput.USAGE, "choose a cluster with --cluster-name: " + String.join(", ", known));
    }
    return ofCluster(clickHouse, name == null ? known.get(0) : name);
  }

  public static HistorySpan ofCluster(ClickHouse clickHouse, String cluster) {
    JsonNode span =
        clickHouse.query(Sql.load("cli/report/span"), Map.of("cluster", cluster)).get(0);
    return new HistorySpan(
        cluster,
        Instant.ofEpochSecond(span.get("first_second").asLong()),
        Instant.ofEpochSecond(span.get("last_second").asLong()),
        Instant.ofEpochSecond(span.get("read_through").asLong()));
  }

  public boolean isEmpty() {
    return last.equals(Instant.EPOCH);
  }
}
