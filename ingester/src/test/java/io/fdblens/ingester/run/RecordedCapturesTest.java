package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordedCapturesTest {
  private final History history = new History();

  @ParameterizedTest
  @CsvSource({
    "contention, 8612 37145 19886 3522 2519 13083 27054",
    "release-1, 11893 56231 32333 4621 2603 25987 47518",
    "release-2, 16056 74253 42010 6342 3850 32508 60951",
    "tour-7.1, 44 155 50 28 2 2196 2241",
    "tour-7.3, 44 160 55 28 2 2199 2249",
    "tour-7.4, 45 162 55 29 2 2202 2252",
    "tour-8.0, 42 146 45 26 2 2193 2231",
    "wrap-1, 4 27 19 3 1 19 38",
    "wrap-2, 1598 7635 4424 604 341 3463 6417"
  })
  void givesTheKnownCountsWithNoGapAndNoValue(String capture, String counts) {
    history.ingest(capture);

    assertThat(
            history.row(
                """
                SELECT (SELECT count() FROM transactions WHERE OURS), count(), countIf(op_type = 'get'),
                  countIf(op_type = 'commit'), (SELECT count() FROM conflicts WHERE OURS),
                  (SELECT count() FROM mutations WHERE OURS), (SELECT count() FROM conflict_ranges WHERE OURS)
                FROM operations WHERE OURS
                """))
        .isEqualTo(counts);
    assertThat(history.gaps()).isEmpty();
    List<String> tables =
        history.rows(
            "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine LIKE '%MergeTree' AND name != 'schema_versions'");
    assertThat(tables).contains("attempts", "summaries");
    for (String table : tables) {
      assertThat(
              history.number(
                  "SELECT count() FROM "
                      + table
                      + " WHERE OURS AND position(toString(tuple(*)), 'SECRET-') > 0"))
          .as(table)
          .isZero();
    }
  }

  @Test
  void storesValuesWhenAskedButNeverThoseNestedInTheProfilersOwnRecords() {
    history.ingest(Rows.recorded("tour-7.3"), Map.of("capture_mutation_values", true));

    assertThat(
            history.row(
                "SELECT count(), countIf(length(value) != value_size) FROM mutations WHERE OURS"))
        .isEqualTo("2199 0");
    assertThat(
            history.row(
                "SELECT DISTINCT left(value, 7) FROM mutations WHERE OURS AND key = '/users/0009'"))
        .isEqualTo("SECRET-");
  }

  @Test
  void keepsAnAttemptAsItsClientRecordedIt() {
    history.ingest("tour-7.3");

    assertThat(
            history.rows(
                """
                SELECT op_type, key, toUnixTimestamp64Micro(event_time), latency, error_code, sample_rate, datacenter
                FROM operations WHERE OURS AND transaction_id = 'QHijipe6dpxycOkb' ORDER BY sequence
                """))
        .containsExactly(
            "get_version  1798882841659812 0.000419 0 1 dc-east",
            "get /config/flags 1798882841660231 0.000329 0 1 dc-east",
            "get /orders/hot/key 1798882841661650 0.00022 0 1 dc-east",
            "error_commit  1798882841669312 0 1020 1 dc-east");
    assertThat(
            history.row(
                "SELECT debug_id, outcome, duration, waiting, reads, serial_reads FROM transactions WHERE OURS AND transaction_id = 'QHijipe6dpxycOkb'"))
        .isEqualTo("conflict-loser conflict 0.0095 0.000968 2 2");
  }

  @Test
  void showsKeysReadablyAndLinesUpATenantsReadsAndWrites() {
    history.ingest("tour-7.3");

    assertThat(history.rows("SELECT key_text FROM operations WHERE OURS AND op_type = 'get'"))
        .contains(
            "eu/customers (\"zo\\xc3\\xab\", 7)",
            "/users/o'brien\\\\",
            "/users/line\\x0abreak\\x09",
            "\\x80\\xfd\\xc3(");
    assertThat(
            history.rows(
                """
                SELECT key FROM operations WHERE OURS AND tenant = 'acme' AND op_type = 'get'
                UNION ALL SELECT key FROM mutations WHERE OURS AND tenant = 'acme'
                UNION ALL SELECT begin_key FROM conflict_ranges WHERE OURS AND tenant = 'acme'
                """))
        .hasSize(4)
        .containsOnly("/users/0002");
  }

  @Test
  void estimatesEachPhaseOfTheReleaseWithinThreePercent() throws IOException {
    history.ingest("release-2");
    JsonNode truth =
        new ObjectMapper()
            .readTree(Rows.recorded("release-2").resolveSibling("release.truth.json").toFile());

    for (JsonNode phase : List.of(truth.get("before"), truth.get("after"))) {
      String during =
          " WHERE OURS AND toFloat64(event_time) BETWEEN %s AND %s"
              .formatted(phase.get("start"), phase.get("end"));
      Map.of(
              "attempts", "transactions" + during,
              "gets", "operations" + during + " AND op_type = 'get'",
              "error 1020", "conflicts" + during)
          .forEach(
              (count, rows) ->
                  assertThat(history.number("SELECT sum(1 / sample_rate) FROM " + rows))
                      .as(count)
                      .isCloseTo(phase.get("counts").get(count).asDouble(), withinPercentage(3)));
    }
  }

  @Test
  void findsTheShopsFewShapesAndPatternsWithNoConfiguration() {
    history.ingest("release-2");

    assertThat(
            history.rows("SELECT uniqExact(debug_id) FROM transactions WHERE OURS GROUP BY shape"))
        .hasSizeBetween(7, 10)
        .containsOnly("1");
    assertThat(history.rows("SELECT DISTINCT key_pattern FROM labels WHERE OURS"))
        .hasSizeLessThanOrEqualTo(25)
        .contains("/users/?", "shop/orders (?, ?)", "shop/inventory (\"sku\", ?)", "/events/?");
  }
}
