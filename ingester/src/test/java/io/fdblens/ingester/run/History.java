package io.fdblens.ingester.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.clickhouse.data.ClickHouseFormat;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Specs;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One cluster's history in a real ClickHouse. All share one database, as many clusters do. */
final class History {
  static final String MASK_KEY = "the tests' own mask key";

  private static final AtomicInteger NAMES = new AtomicInteger();
  private static LocalClickHouse server;

  final Endpoint endpoint;
  final String cluster;

  History() {
    this(Endpoint.open(url(), "profiles"));
  }

  History(Endpoint endpoint) {
    this(endpoint, "o'cluster\\ " + NAMES.incrementAndGet());
  }

  History(Endpoint endpoint, String cluster) {
    this.endpoint = endpoint;
    this.cluster = cluster;
  }

  static void assumeClickHouse() {
    String missing = LocalClickHouse.unavailable().orElse(null);
    assumeTrue(missing == null || System.getenv("CI") != null, missing);
  }

  static synchronized String url() {
    assumeClickHouse();
    try {
      if (server == null) {
        server = LocalClickHouse.start(Files.createTempDirectory(Path.of("target"), "clickhouse"));
      }
      return server.url().toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same history, by another way. */
  History through(String url) {
    return new History(Endpoint.open(url, endpoint.database()), cluster);
  }

  /** A history in a database of its own. */
  static History alone() {
    return new History(Endpoint.open(url(), "alone_" + NAMES.incrementAndGet()));
  }

  /** Tails a source as a service does, on a thread of its own. */
  Ingester start(String instance, KeySpace source, Map<String, ?> spec) {
    Ingester ingester =
        new Ingester(
            new IngestConfig(cluster, endpoint, Specs.config(spec), false, instance, "", MASK_KEY),
            source);
    new Thread(ingester::run).start();
    return ingester;
  }

  List<String> notices() {
    return rows(
        "SELECT level, message FROM notices(cluster = {cluster:String}, since = 0, until = 2000000000, filters = map())");
  }

  History ingest(String recorded) {
    return ingest(Rows.recorded(recorded));
  }

  History ingest(Path capture) {
    return ingest(capture, Map.of());
  }

  History ingest(Path capture, Map<String, ?> spec) {
    try (CaptureFile source = new CaptureFile(capture)) {
      new Ingester(
              new IngestConfig(cluster, endpoint, Specs.config(spec), true, "once", "", MASK_KEY),
              source)
          .run();
    }
    return this;
  }

  /** Rows with their values joined by spaces. In the query, OURS selects this cluster. */
  List<String> rows(String sql) {
    try (ClickHouse clickHouse = new ClickHouse(endpoint)) {
      return clickHouse.query(
          sql.replace("OURS", "cluster = {cluster:String}"),
          Map.of("cluster", cluster),
          ClickHouseFormat.TabSeparatedRaw,
          answer -> new String(answer.readAllBytes(), UTF_8).replace('\t', ' ').lines().toList());
    }
  }

  String row(String sql) {
    return String.join("\n", rows(sql));
  }

  double number(String sql) {
    return Double.parseDouble(row(sql));
  }

  long attempts() {
    return (long) number("SELECT count() FROM transactions WHERE OURS");
  }

  /** Counts and sums of every kind of row, which no cut into batches may change. */
  List<String> totals() {
    return rows(
        """
        SELECT * FROM (
          SELECT 'attempts' AS of, 0 AS step, count() AS n, sum(cityHash64(transaction_id, start_time, op_key, sample_rate)) AS hash
          FROM attempts WHERE OURS AND shape != 0
          UNION ALL
          SELECT toString(kind), step, sum(sampled),
            sum(cityHash64(bucket) * (sampled + 3 * bytes + 5 * time_us + 7 * reads)) + sum(arraySum(loser -> cityHash64(loser.1), losers))
          FROM summaries WHERE OURS AND kind > 'name' AND (kind < 'read' OR step = 300)
            AND kind NOT IN ('symptom', 'start') -- Schema 1 did not keep these.
          GROUP BY kind, step)
        ORDER BY ALL
        """);
  }

  /** The rows of every table in which some column holds the text, as it is or in hex. */
  long rowsWith(String text) {
    String tables =
        "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine LIKE '%MergeTree' AND name != 'schema_versions'";
    String count =
        "SELECT count() FROM %s WHERE OURS AND multiSearchAny(formatRow('RowBinary', *), ['%s', lower(hex('%2$s'))])";
    return rows(tables).stream()
        .mapToLong(table -> (long) number(count.formatted(table, text)))
        .sum();
  }

  List<String> gaps() {
    return rows(
        "SELECT reason, if(counted, toString(estimated_records), 'about') FROM history_gaps WHERE OURS ORDER BY from_time, reason");
  }
}
