package io.fdblens.ingester.placement;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/** One cluster's rows in the tables of placement. New rows wait in a queue, in order. */
final class PlacementStore {
  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  private final ClickHouse clickHouse;
  private final Map<String, Object> parameters;
  private final Queue<Row> waiting = new ArrayDeque<>();
  private long maxInsertBytes = 4_000_000;

  private record Row(String table, Bytes json) {}

  PlacementStore(ClickHouse clickHouse, String cluster, Duration retention) {
    this.clickHouse = clickHouse;
    this.parameters = Map.of("cluster", cluster, "retention", retention.toSeconds());
  }

  /** Queues a row. Its fields are those that placement/TABLE.sql takes as input. */
  void add(String table, Record row) {
    try {
      waiting.add(new Row(table, Bytes.of(JSON.writeValueAsBytes(row))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean hasWaitingRows() {
    return !waiting.isEmpty();
  }

  void discardWaitingRows() {
    waiting.clear();
  }

  /** Makes one insert, of the oldest rows. If a proxy refuses its size, the next one is smaller. */
  void insertSome() {
    String table = waiting.element().table();
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    for (Row row : waiting) {
      if (bytes >= maxInsertBytes || !row.table().equals(table)) {
        break;
      }
      rows.add(row);
      bytes += row.json().length();
    }
    try {
      clickHouse.insert(
          Sql.load("ingester/placement/" + table),
          parameters,
          ClickHouseFormat.JSONEachRow,
          out -> {
            for (Row row : rows) {
              out.write(row.json().array());
            }
          });
      rows.forEach(row -> waiting.remove());
    } catch (Problem problem) {
      if (!problem.reason().equals(ClickHouse.TOO_LARGE) || rows.size() == 1) {
        throw problem;
      }
      maxInsertBytes = bytes / 4;
    }
  }

  /** Runs a query, and holds one row of its answer at a time. */
  void read(String file, Consumer<JsonNode> visitor) {
    clickHouse.query(
        Sql.load("ingester/placement/" + file),
        parameters,
        ClickHouseFormat.JSONEachRow,
        answer -> {
          JSON.readerFor(JsonNode.class).<JsonNode>readValues(answer).forEachRemaining(visitor);
          return file;
        });
  }
}
