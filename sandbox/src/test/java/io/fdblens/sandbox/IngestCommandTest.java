package io.fdblens.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Longs;
import io.fdblens.cli.Main;
import io.fdblens.core.keys.KeyText;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.engine.Machine;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Servers.class)
@Order(1)
class IngestCommandTest {
  private static final Pattern SEVERAL_ERRORS =
      Pattern.compile("fdblens_errors_total\\S* ([5-9]|\\d\\d)");

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          2 ~ ingest --clickhouse CLOSED                                      ~ --cluster-file
          2 ~ ingest --capture WRAP                                           ~ give --clickhouse URL
          2 ~ ingest --capture WRAP --clickhouse localhost:8123               ~ must read like http://
          1 ~ ingest --capture WRAP --clickhouse CLOSED --once                ~ cannot reach ClickHouse
          2 ~ ingest --capture HOME/cluster --clickhouse CLOSED               ~ not a capture file
          2 ~ ingest --cluster-file HOME/none --clickhouse CLOSED             ~ missing or unreadable
          2 ~ ingest --cluster-file HOME/cluster --clickhouse CLOSED          ~ cluster file
          2 ~ ingest --capture WRAP --clickhouse CLOSED --config HOME/config  ~ prefixes[1]
          2 ~ profiling set --cluster-file HOME/cluster --sample-rate 5       ~ from 0 to 1
          2 ~ capture --capture WRAP HOME/none/out                            ~ directory that exists
          """)
  void badInputGetsOneLineThatNamesTheCause(int exit, String line, String cause)
      throws IOException {
    Files.writeString(home.resolve("cluster"), "not a connection string\n");
    Files.writeString(home.resolve("config"), "prefixes: [/fine, '\\x1']\n");
    StringWriter error = new StringWriter();

    int actual =
        Main.commandLine()
            .setErr(new PrintWriter(error, true))
            .execute(
                line.replace("CLOSED", "http://127.0.0.1:" + Machine.freePort())
                    .replace("WRAP", Rows.recorded("wrap-1").toString())
                    .replace("HOME", home.toString())
                    .split(" ", -1));

    assertThat(error.toString()).hasLineCount(1).contains(cause);
    assertThat(actual).isEqualTo(exit);
  }

  @Test
  void staysAliveButUnreadyWhileClickHouseIsDownAndLogsTheOutageOnce() throws IOException {
    Servers.assume(LocalClickHouse.class);
    String address = "127.0.0.1:" + Machine.freePort();
    try (LocalClickHouse clickHouse = LocalClickHouse.start(home.resolve("clickhouse"));
        Child ingester =
            Checkout.fdblens(
                home.resolve("log"),
                Map.of("FDBLENS_LOG", "debug"),
                "ingest",
                "--capture=" + Rows.recorded("wrap-2"),
                "--clickhouse=" + clickHouse.url(),
                "--listen=" + address,
                "--log-format=json")) {
      awaitAnswer(address + "/readyz", "200 ok");
      assertThat(get(address + "/metrics"))
          .contains(
              "fdblens_records_total{cluster=\"default\"} 1598.0",
              "fdblens_events_total{cluster=\"default\"} 7635.0",
              "fdblens_lag_seconds{cluster=\"default\"} 0.0",
              "fdblens_buffer_limit_bytes{cluster=\"default\"} 500000.0",
              "fdblens_lost_records_total{cluster=\"default\",reason=\"trimmed\"} 0.0");

      clickHouse.kill();
      awaitAnswer(address + "/readyz", "503 ClickHouseUnreachable");
      // Heartbeats alone take 40 s to fail so often, and by then the check of the schema has too.
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> SEVERAL_ERRORS.matcher(get(address + "/metrics")).find());
      assertThat(get(address + "/livez")).startsWith("200");
      clickHouse.restart();
      awaitAnswer(address + "/readyz", "200 ok");

      assertThat(ingester.stop(Duration.ofSeconds(10))).isZero();
      assertThat(ingester.output())
          .containsOnlyOnce("ClickHouseUnreachable")
          .doesNotContain("SECRET-");
      for (String line : ingester.output().lines().toList()) {
        assertThat(new ObjectMapper().readTree(line).has("formattedMessage")).isTrue();
      }
    }
  }

  @Test
  void showsPrometheusTheTrafficOfEachNameAsText(LocalClickHouse clickHouse) throws Exception {
    Path file = home.resolve("named");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.settings(1, 0.1, 100_000_000);
      List<RecordBuilder> records = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        RecordBuilder pay =
            capture.attempt(5).debugId("pay\"}{\\n").get(KeyText.parse("/a"), 50, 0.003).set("/b");
        records.add(i < 70 ? pay.commit(10 + i) : pay.failCommit(i < 95 ? 1020 : 1007));
      }
      capture.flush(1_000_000, records);
    }
    String address = "127.0.0.1:" + Machine.freePort();
    try (Child unused =
        Checkout.fdblens(
            home.resolve("log"),
            Map.of(),
            "ingest",
            "--capture=" + file,
            "--cluster-name=metered",
            "--clickhouse=" + clickHouse.url(),
            "--listen=" + address)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> get(address + "/metrics").contains("_conflicts_total"));
      String metrics = get(address + "/metrics").substring("200 ".length());
      // A name has its backslash doubled, as in fdbcli, and Prometheus's format doubles it again.
      String pay = "{cluster=\"metered\",name=\"pay\\\"}{\\\\\\\\n\"";

      assertThat(metrics.lines())
          .contains(
              "fdblens_transaction_samples_total" + pay + "} 100.0",
              "fdblens_transaction_attempts_total" + pay + "} 1000.0",
              "fdblens_transaction_commits_total" + pay + "} 700.0",
              "fdblens_transaction_conflicts_total" + pay + "} 250.0",
              "fdblens_transaction_errors_total" + pay + "} 50.0",
              "fdblens_transaction_read_bytes_total" + pay + "} 50000.0",
              "fdblens_transaction_latency_seconds_bucket"
                  + pay
                  + ",operation=\"read\",le=\"0.002048\"} 0",
              "fdblens_transaction_latency_seconds_bucket"
                  + pay
                  + ",operation=\"read\",le=\"0.004096\"} 1000")
          .filteredOn(line -> line.startsWith("fdblens_transaction_"))
          .hasSize(75);
      Promtool.checkMetrics(home, metrics);
    }
  }

  @Test
  void blamesAConflictAmongMoreWritesThanItsHeapHolds(LocalClickHouse clickHouse)
      throws IOException {
    Path file = home.resolve("bulk-load");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.flush(9_000_000, List.of(capture.attempt(5_000_000).get("/a").failCommit(1020)));
      // After many small rows, ClickHouse may put all the large ones into one block of its answer.
      for (int commit = 0; commit < 100_000; commit++) {
        RecordBuilder small = capture.attempt(5_000_000).set("/b").commit(5_000_001);
        capture.flush(9_000_001 + commit, List.of(small));
      }
      for (int commit = 0; commit < 3000; commit++) {
        RecordBuilder writer = capture.attempt(6_000_000 + commit);
        for (int key = 0; key < 100; key++) {
          writer.mutate(RecordBuilder.SET, Arrays.copyOf(Longs.toByteArray(key), 900), new byte[0]);
        }
        capture.flush(10_000_000 + commit, List.of(writer.commit(6_000_001 + commit)));
      }
    }

    try (Child ingester =
        Checkout.fdblens(
            home.resolve("log"),
            Map.of("JAVA_OPTS", "-Xmx96m"),
            "ingest",
            "--once",
            "--capture=" + file,
            "--config=" + Files.writeString(home.resolve("config"), "readBudget: 8M"),
            "--clickhouse=" + clickHouse.url(),
            "--cluster-name=bulk-load")) {
      assertThat(ingester.awaitSuccess("ingest")).contains("Stored 103001 attempts");
    }
  }

  @Test
  void reachesAHostWithAnUnderscore(LocalClickHouse clickHouse) throws IOException {
    Path hosts = Files.writeString(home.resolve("hosts"), "127.0.0.1 click_house\n");

    Child ingester =
        Checkout.fdblens(
            home.resolve("log"),
            Map.of("JAVA_OPTS", "-Djdk.net.hosts.file=" + hosts),
            "ingest",
            "--once",
            "--capture=" + Rows.recorded("wrap-1"),
            "--cluster-name=underscore",
            "--clickhouse=" + clickHouse.url().replace("127.0.0.1", "click_house"));

    assertThat(ingester.awaitSuccess("ingest")).contains("Stored 4 attempts");
  }

  private static void awaitAnswer(String url, String start) {
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> get(url).startsWith(start));
  }

  private static String get(String url) throws IOException {
    HttpURLConnection http =
        (HttpURLConnection) URI.create("http://" + url).toURL().openConnection();
    try (InputStream body =
        http.getResponseCode() == 200 ? http.getInputStream() : http.getErrorStream()) {
      return http.getResponseCode() + " " + new String(body.readAllBytes(), UTF_8);
    }
  }
}
