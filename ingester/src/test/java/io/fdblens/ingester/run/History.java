package io.fdblens.ingester.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.clickhouse.data.ClickHouseFormat;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Specs;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.ingester.source.CaptureFile;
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

  History ingest(String recorded) {
    return ingest(Rows.recorded(recorded));
  }

  History ingest(Path capture) {
    return ingest(capture, Map.of());
  }

  History ingest(Path capture, Map<String, ?> spec) {
    try (CaptureFile source = new CaptureFile(capture)) {
      new Ingester(IngestConfig.once(cluster, endpoint, Specs.config(spec)), source).run();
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

  List<String> gaps() {
    return rows(
        "SELECT reason, if(counted, toString(estimated_records), 'about') FROM history_gaps WHERE OURS ORDER BY from_time, reason");
  }
}
