package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RollupsTest {
  private static final long SECOND = 1_000_000;
  private static final long ORIGIN = 1_700_000_000;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"2M", "32M"})
  void agreeWithTheRawRowsInAnyWindow(String batchSize) {
    History history = new History().ingest(threeHours(), Map.of("readBudget", batchSize));
    Random random = new Random(8);

    for (int round = 0; round < 8; round++) {
      long since = round == 0 ? ORIGIN : ORIGIN + 10L * random.nextInt(500);
      long until =
          since + (round == 0 ? 20_000 : 10L * (1 + random.nextInt(round % 2 == 0 ? 80 : 600)));
      String window = "(cluster = {cluster:String}, since = %d, until = %d".formatted(since, until);
      String series = window + ", resolution = " + List.of(0, 10, 300, 600).get(round % 4) + ")";
      String during = " WHERE OURS AND %%1$s >= %d AND %%1$s < %d".formatted(since, until);
      String raw = during.formatted("toUInt32(event_time)");

      assertSame(
          history,
          "SELECT toString(op_type), sum(sampled), sum(sampled * weight), sum(latency_us), max(max_latency_us), sum(arraySum(histogram.2)) FROM operation_buckets"
              + series,
          "SELECT op_type, count(), sum(1 / sample_rate), sum(round(latency * 1e6)), max(round(latency * 1e6)), count() FROM operations"
              + raw);
      assertSame(
          history,
          "SELECT mutation_type, sum(sampled) FROM writes_by_type" + window + ", filters = map())",
          "SELECT mutation_type, count() FROM mutations" + raw + " AND committed");
      assertSame(
          history,
          "SELECT toString(mutation_type), sum(sampled), sum(bytes) FROM mutation_summary"
              + during.formatted("bucket")
              + " AND step = 10",
          "SELECT mutation_type, count(), sum(length(key) + value_size) FROM mutations"
              + raw
              + " AND committed");
      assertSame(
          history,
          "SELECT error_code, sum(sampled), sum(duration_us), sum(waiting_us), sum(reads), sum(read_bytes), sum(write_bytes) FROM shape_buckets"
              + series,
          "SELECT error_code, count(), sum(round(duration * 1e6)), sum(round(waiting * 1e6)), sum(reads), sum(read_bytes), sum(write_bytes) FROM transactions"
              + raw);
      assertSame(
          history,
          "SELECT begin_key, sum(sampled), sum(wasted_us) FROM conflict_buckets" + series,
          "SELECT begin_key, count(), sum(round(wasted * 1e6)) FROM conflicts" + raw);
      assertSame(
          history,
          "SELECT toUInt8(key = '/hot' AND NOT pooled), sum(sampled) FROM key_buckets"
              + window
              + ") WHERE kind = 'read'",
          "SELECT key = '/hot', count() FROM operations"
              + during.formatted("toUInt32(attempt_time)")
              + " AND op_type = 'get'");
    }
    assertThat(history.number("SELECT countIf(pooled) FROM key_summary WHERE OURS")).isPositive();
  }

  /** The ingester adds up the wider steps itself, and must do so as the table would. */
  @Test
  void theWiderStepsAreWhatTheTableMakesOfTheNarrowest() {
    History history = new History().ingest("release-2");
    String sums =
        """
        SELECT (kind, label, shape, name, code, error_code, key, end_key, winner_shape, winner_name) AS series,
          sum(sampled), sum(events), sum(bytes), sum(time_us), max(max_us), sumMap(histogram), sum(waiting_us), sum(reads),
          sum(serial_reads), sum(mutation_count), sum(write_bytes), max(slowest), max(largest), max(most_read), max(text)
        FROM summaries WHERE OURS AND kind < 'blame' AND step = %d GROUP BY series ORDER BY series""";

    assertThat(history.rows(sums.formatted(10)))
        .hasSizeGreaterThan(100)
        .isEqualTo(history.rows(sums.formatted(300)))
        .isEqualTo(history.rows(sums.formatted(3600)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"release-2", "tour-7.4"})
  void holdTheHistogramsAndExtremesOfTheRawRows(String capture) {
    History history = new History().ingest(capture);
    String bin = "WITH (us -> toUInt16(if(us = 0, 0, 1 + floor(8 * log2(us))))) AS bin ";

    assertSame(
        history,
        "SELECT (label, op_type, datacenter), sumMap(histogram) FROM operation_summary WHERE OURS AND step = 300",
        bin
            + """
            SELECT (l, type, datacenter), sumMap([bin(us)], [1])
            FROM attempts ARRAY JOIN op_label AS l, op_type AS type, op_latency_us AS us WHERE OURS""");
    assertSame(
        history,
        """
        SELECT shape, sumMap(histogram), max(slowest).1, hex(max(slowest).2), max(largest).1,
          max(most_read).1, sum(serial_reads), sum(mutation_count)
        FROM shape_summary WHERE OURS AND step = 3600""",
        bin
            + """
            SELECT shape, sumMap([bin(duration_us)], [1]), max(duration_us),
              hex(argMax(transaction_id, (duration_us, transaction_id))), max(write_bytes),
              max(read_bytes), sum(serial_reads), sum(mutation_count)
            FROM attempts WHERE OURS AND shape != 0""");
    assertSame(
        history,
        """
        SELECT intDiv(toUInt32(bucket), 10) * 100 + tenth, sum(count)
        FROM summaries ARRAY JOIN histogram.1 AS tenth, histogram.2 AS count WHERE OURS AND kind = 'start'""",
        "SELECT intDiv(toUnixTimestamp64Micro(start_time), 100000), count() FROM attempts WHERE OURS AND shape != 0");
  }

  @Test
  void countTheSymptomsOfTheRawRows() {
    assertSame(
        new History().ingest("tour-7.4"),
        """
        SELECT symptom, sum(sampled), max(worst).1 FROM symptom_summary
        WHERE OURS AND step = 3600 AND symptom IN ('Large transactions', 'Many reads in series', 'Wide clears')""",
        """
        SELECT symptom, count(), max(size) FROM attempts
        ARRAY JOIN ['Large transactions', 'Many reads in series', 'Wide clears'] AS symptom,
          [write_bytes, serial_reads, wide_clears] AS size, [1000000, 20, 1] AS least
        WHERE OURS AND size >= least""");
  }

  @Test
  void outliveTheRawRowsWhichKeepTheirOwnClustersRetention() {
    Endpoint own = Endpoint.open(History.url(), "retention");
    History brief =
        new History(own)
            .ingest(
                Rows.recorded("wrap-2"),
                Map.of("retention", Map.of("operations", 5, "mutations", 2)));
    History usual = new History(own).ingest("wrap-2");
    String counts =
        """
        SELECT (SELECT count() FROM operations WHERE OURS), (SELECT count() FROM mutations WHERE OURS),
          (SELECT count() FROM conflict_ranges WHERE OURS), (SELECT count() FROM conflicts WHERE OURS),
          (SELECT sum(sampled) FROM operation_buckets(cluster = {cluster:String}, since = 0, until = 2000000000, resolution = 0)),
          (SELECT sum(sampled) FROM key_buckets(cluster = {cluster:String}, since = 1798883200, until = 1798883400) WHERE kind = 'read')
        """;

    age(usual, 8);
    assertThat(usual.row(counts)).isEqualTo("7635 0 0 341 7635 4424");
    assertThat(brief.row(counts)).isEqualTo("0 0 0 0 7635 4424");

    age(usual, 23);
    assertThat(usual.row(counts)).isEqualTo("0 0 0 0 7635 4424");
    usual.ingest("wrap-2");
    assertThat(usual.row(counts)).isEqualTo("0 0 0 0 7635 4424");
  }

  /** Moves every expiry in the database nearer, as days passing would. */
  private static void age(History history, int days) {
    String earlier = "%1$s = %1$s - INTERVAL " + days + " DAY";
    String change = earlier.formatted("expires") + ", " + earlier.formatted("details_expire");
    for (String table : List.of("attempts", "summaries")) {
      history.rows(
          "ALTER TABLE %s UPDATE %s WHERE 1 SETTINGS mutations_sync = 1".formatted(table, change));
      history.rows("OPTIMIZE TABLE %s FINAL".formatted(table));
    }
  }

  private static void assertSame(History history, String rollup, String raw) {
    assertThat(history.rows(rollup + " GROUP BY 1 ORDER BY 1"))
        .as(rollup)
        .isNotEmpty()
        .isEqualTo(history.rows(raw + " GROUP BY 1 ORDER BY 1"));
  }

  /** Some records come ten minutes late, and the rate changes halfway. */
  private Path threeHours() {
    Path file = directory.resolve("capture");
    Random random = new Random(9);
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1)) {
      capture.settings(1, 0.5, 1 << 30).settings(5000 * SECOND, 0.25, 1 << 30);
      for (long flush = 10 * SECOND; flush < 10_800 * SECOND; flush += 10 * SECOND) {
        List<RecordBuilder> records = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
          long version =
              flush - 1 - random.nextInt(i == 0 && flush > 600 * SECOND ? 600_000_000 : 9_000_000);
          RecordBuilder record =
              capture.attempt(version).get("/hot").pause(random.nextDouble() / 10);
          record
              .get("/cold/" + random.nextInt(1_000_000))
              .set("/cold/" + random.nextInt(1_000_000));
          records.add(
              i % 4 == 1
                  ? record.set("/hot").failCommit(1020)
                  : record.commit(version + 5000, random.nextDouble() / 50));
        }
        capture.flush(flush, records);
      }
    }
    return file;
  }
}
