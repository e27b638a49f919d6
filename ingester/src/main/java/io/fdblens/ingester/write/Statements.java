package io.fdblens.ingester.write;

import static java.util.concurrent.TimeUnit.DAYS;

import com.clickhouse.data.ClickHouseFormat;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.block.RowBinaryReader;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs this package's SQL files with a set of parameters. Most of them fail unless the server has
 * what was written last. On replicated tables they are then retried for 15 s, to let the replica
 * catch up.
 */
record Statements(ClickHouse clickHouse, ServerInfo server, Map<String, Object> parameters) {
  /** The reason of the problem when the server lacks what was written last. */
  static final String BEHIND = "ClickHouseBehind";

  private static final RetryPolicy<Object> LAGGING =
      RetryPolicy.builder()
          .handleIf(e -> e instanceof Problem problem && problem.reason().equals(BEHIND))
          .withBackoff(Duration.ofMillis(20), Duration.ofSeconds(1))
          .withMaxRetries(-1)
          .withMaxDuration(Duration.ofSeconds(15))
          .build();

  interface Reader<T> {
    T read(RowBinaryReader answer) throws IOException;
  }

  Statements with(String name, Object value) {
    Map<String, Object> changed = new HashMap<>(parameters);
    changed.put(name, value);
    return new Statements(clickHouse, server, changed);
  }

  /** For statements that need this to be the server's newest checkpoint. */
  Statements after(Checkpoint checkpoint) {
    return with("sequence", checkpoint.sequence()).with("checkpoint", checkpoint.id());
  }

  /** For statements about this batch. */
  Statements about(Manifest manifest) {
    Manifest.Retention days = manifest.retention();
    long now = manifest.ingestedAt();
    return with("batch", manifest.batch())
        .with("writer", manifest.writer())
        .with("day", LocalDate.ofEpochDay(manifest.day()))
        .with("expires", now + DAYS.toSeconds(days.operations()))
        .with("details_expire", now + DAYS.toSeconds(Math.min(days.mutations(), days.operations())))
        .with("rollups_expire", now + DAYS.toSeconds(days.rollups()));
  }

  /** Of the inserts into a table that have one token, ClickHouse stores only the first. */
  void insert(String table, NativeBlock rows, String token) {
    Statements once = with(ClickHouse.SETTING + "insert_deduplication_token", token);
    // Some releases otherwise ignore the token of an INSERT ... SELECT that has no ORDER BY ALL.
    Map<String, Object> all =
        server.choosesInsertSelectDeduplication()
            ? once.with(
                    ClickHouse.SETTING + "deduplicate_insert_select", "enable_even_for_bad_queries")
                .parameters
            : once.parameters;
    String sql =
        Sql.load(
            "ingester/insert/" + table,
            Map.of("names", rows.names(), "values", rows.values(), "structure", rows.structure()));
    Failsafe.with(policies())
        .run(() -> clickHouse.insert(sql, all, ClickHouseFormat.Native, rows::writeTo));
  }

  void check(String file) {
    read(file, RowBinaryReader::bool);
  }

  /** The answer is in the RowBinary format. */
  <T> T read(String file, Reader<T> reader) {
    String sql =
        Sql.load("ingester/" + file, Map.of("about_batch", parameters.containsKey("writer")));
    return Failsafe.with(policies())
        .get(
            () ->
                clickHouse.query(
                    sql,
                    parameters,
                    ClickHouseFormat.RowBinary,
                    in -> reader.read(new RowBinaryReader(in))));
  }

  <T> List<T> readAll(String file, Reader<T> row) {
    return read(
        file,
        in -> {
          List<T> rows = new ArrayList<>();
          while (in.hasMore()) {
            rows.add(row.read(in));
          }
          return rows;
        });
  }

  private List<RetryPolicy<Object>> policies() {
    return List.of(server.replicated() ? LAGGING : RetryPolicy.builder().withMaxRetries(0).build());
  }
}
