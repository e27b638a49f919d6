package io.fdblens.sandbox.grafana;

import static io.fdblens.sandbox.grafana.Screen.RELEASE;
import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Expected values come from the shop's own counts in release.truth.json, from the number of records
 * in the captures, and from the raw rows, which the panels do not read.
 */
class PanelValuesTest {
  private static final JsonNode TRUTH = Sources.yaml("captures/release.truth.json");
  private static final int WINDOW_SECONDS = 210;
  private static final String HOT_KEY = "/orders/hot/key";
  private static final String HOT_SHAPE = "get /config/flags, /orders/hot/key; set /orders/hot/key";
  private static final String SKU_1 = "shop/inventory (\"sku\", 1)";

  @Test
  void totalsAreTheShops() {
    assertThat(seconds())
        .isCloseTo(
            TRUTH.at("/after/end").asDouble() - TRUTH.at("/before/start").asDouble(), within(1.5));
    JsonNode operations = RELEASE.rows("overview: Operations").get(0);
    assertThat(operations.get("sampled").asLong()).isEqualTo(74_253);
    assertThat(operations.get("load").asDouble()).isCloseTo(rawLoad("1"), within(1e-6));
    assertThat(operations.get("p99").asDouble())
        .isCloseTo(
            raw(
                "quantileExactWeighted(0.99)(latency, toUInt32(1 / sample_rate))",
                "operations",
                "error_code = 0"),
            withinPercentage(4.5));
    assertThat(RELEASE.choosing("operation", "get").sum("overview: Operations", "estimate"))
        .isCloseTo(truth("gets"), withinPercentage(3));
    JsonNode attempts = RELEASE.rows("overview: Attempts").get(0);
    assertThat(attempts.get("attempt_rate").asDouble() * seconds())
        .isCloseTo(truth("attempts"), withinPercentage(3));
    assertThat(attempts.get("conflict_share").asDouble())
        .isCloseTo(
            truth("error 1020") / (truth("error 1020") + truth("commits")), withinPercentage(3));
    assertThat(RELEASE.rows("overview: Errors"))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("error").asText()).isEqualTo("1020 not_committed");
              assertThat(row.get("sampled").asLong()).isEqualTo(3_850);
            });
    assertThat(RELEASE.sum("overview: Writes", "sampled"))
        .isEqualTo(raw("count()", "mutations", "committed"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 24, 720})
  void rankingsAndSeriesAddUpInWindowsOfAnyLength(int extraHours) {
    Screen screen =
        RELEASE.between(Histories.START.minus(Duration.ofHours(extraHours)), Histories.END);
    assertThat(screen.sum("overview: Patterns by Load", "load"))
        .isCloseTo(rawLoad("1"), within(1e-6));
    assertThat(screen.sum("overview: Shapes by Load", "sampled")).isEqualTo(16_056);
    assertThat(screen.sum("overview: Latency over time", "Value"))
        .isCloseTo(raw("sum(1 / sample_rate)", "operations", "error_code = 0"), within(1e-3));
    JsonNode hottest = screen.rows("keys: Hot read keys").get(0);
    assertThat(hottest.get("key_text").asText()).isEqualTo("/config/flags");
    assertThat(hottest.get("count_share").asDouble())
        .isCloseTo(truth("get /config/flags") / truth("gets"), withinPercentage(3));
  }

  @Test
  void chartsAgreeWithTheRawRows() {
    for (String dashboard : List.of("overview", "changes")) {
      assertThat(integral(RELEASE.rows(dashboard + ": Load by pattern")))
          .isCloseTo(rawLoad("1") * seconds(), within(1e-3));
    }
    assertThat(RELEASE.texts("overview: Load by pattern", "name").stream().distinct())
        .hasSize(8)
        .contains("(the rest)");
    for (String dashboard : List.of("overview", "conflicts", "changes")) {
      assertThat(integral(RELEASE.rows(dashboard + ": Commits against conflicts")))
          .isCloseTo(truth("commits") + truth("error 1020"), withinPercentage(3));
    }
    Screen gets = RELEASE.choosing("operation", "get");
    assertThat(integral(gets.rows("overview: Throughput by operation")))
        .isCloseTo(truth("gets"), withinPercentage(3));
    assertThat(
            gets.typing("percentile", "50")
                .rows("overview: p${percentile} latency by operation")
                .get(1)
                .get("Value")
                .asDouble())
        .isCloseTo(
            raw(
                "medianExact(latency)",
                "operations",
                "op_type = 'get' AND intDiv(toUInt32(event_time), 10) = 179888291"),
            withinPercentage(4.5));
    assertThat(
            gets.rows("overview: Latency distribution").stream()
                .filter(row -> row.get("below").asDouble() < 0.003)
                .mapToDouble(row -> row.get("count_share").asDouble())
                .sum())
        .isCloseTo(
            raw(
                "avgWeighted(latency < 0.002048, 1 / sample_rate)",
                "operations",
                "op_type = 'get'"),
            within(1e-3));
  }

  @Test
  void filtersTakeOneValueOrSeveral() {
    assertThat(RELEASE.texts("overview: datacenter", "datacenter"))
        .containsExactly("dc-east", "dc-west");
    assertThat(RELEASE.texts("overview: cluster", "cluster")).contains("release", "tour", "wrap");
    assertThat(RELEASE.texts("overview: prefix", "prefix"))
        .contains("shop/inventory", "shop/orders");
    assertThat(RELEASE.texts("overview: pattern", "pattern"))
        .contains("/users/?", "shop/orders (?, ?)");
    assertThat(RELEASE.texts("overview: operation", "operation")).hasSize(4).contains("get_range");
    assertThat(RELEASE.texts("attempts: shape", "description")).contains(HOT_SHAPE);
    Screen screen =
        RELEASE
            .choosing("prefix", "shop/inventory", "shop/orders")
            .choosing("datacenter", "dc-west");
    assertThat(screen.texts("overview: Prefixes by Load", "prefix"))
        .containsExactly("shop/inventory", "shop/orders");
    assertThat(screen.sum("overview: Prefixes by Load", "load"))
        .isCloseTo(rawLoad("key_prefix LIKE 'shop/%' AND datacenter = 'dc-west'"), within(1e-6));
    assertThat(
            RELEASE.choosing("operation", "get_range").texts("overview: Shapes by Load", "shape"))
        .hasSize(4)
        .allMatch(shape -> shape.contains("get_range "));
  }

  @Test
  void namesAndShapesNarrowOperationsAndKeysToo() {
    assertThat(RELEASE.texts("overview: name", "description")).contains("checkout", "browse");
    assertThat(RELEASE.texts("overview: Transactions by Load", "name")).startsWith("checkout");
    for (Screen screen :
        List.of(
            RELEASE.choosing("name", "next_order_number"), RELEASE.choosing("shape", HOT_SHAPE))) {
      assertThat(screen.sum("overview: Operations", "sampled"))
          .isEqualTo(raw("count()", "operations", "debug_id = 'next_order_number'"));
      assertThat(screen.texts("keys: Hot read keys", "key_text"))
          .containsExactlyInAnyOrder("/config/flags", HOT_KEY);
      assertThat(screen.texts("keys: Recent operations", "debug_id"))
          .containsOnly("next_order_number");
      assertThat(screen.texts("conflicts: Contended patterns", "pattern")).containsExactly(HOT_KEY);
      assertThat(screen.texts("overview: Findings", "subject"))
          .contains(HOT_KEY)
          .doesNotContain(SKU_1);
      assertThat(screen.texts("overview: Status", "message").get(0))
          .startsWith(4 * 1470 + " of the 74253 operations");
    }
  }

  @Test
  void bytesAreThoseOfTheRawRows() {
    for (String panel : List.of("overview: Transactions by bytes", "overview: Patterns by bytes")) {
      assertThat(RELEASE.sum(panel, "read_byte_rate") * seconds())
          .isCloseTo(raw("sum(read_bytes / sample_rate)", "transactions", "1"), within(1e-3));
    }
    assertThat(RELEASE.sum("overview: Patterns by bytes", "write_byte_rate") * seconds())
        .isCloseTo(
            raw("sum(write_bytes / sample_rate)", "transactions", "outcome = 'committed'"),
            within(1e-3));
    assertThat(RELEASE.texts("keys: Scans by bytes", "key_text").get(0))
        .startsWith("shop/inventory");
    assertThat(RELEASE.rows("overview: Attempts").get(0).get("p99").asDouble())
        .isCloseTo(
            raw(
                "quantileExactWeighted(0.99)(duration, toUInt32(1 / sample_rate))",
                "transactions",
                "1"),
            withinPercentage(4.5));
  }

  @Test
  void aKeySeenOnceIsNotHotAndNoTailLiesBelowItsMean() {
    Screen tour = Screen.of("tour");
    assertThat(tour.texts("keys: Hot write keys", "sampled")).isNotEmpty().doesNotContain("1");
    assertThat(tour.rows("overview: Shapes by Load"))
        .anyMatch(row -> row.get("sampled").asInt() == 1)
        .allMatch(row -> row.get("p99").asDouble() >= row.get("mean").asDouble());
    assertThat(tour.texts("overview: Status", "message"))
        .anyMatch(
            message -> message.contains("44 attempts were sampled, which is too few to judge"));
  }

  @Test
  void hotSpotsAreTheShops() {
    JsonNode counter = RELEASE.rows("keys: Hot write keys").get(0);
    assertThat(counter.get("key_text").asText()).isEqualTo("/stats/orders");
    assertThat(counter.get("atomic_share").asDouble()).isEqualTo(1);
    assertThat(counter.get("sampled").asDouble())
        .isEqualTo(raw("count()", "mutations", "committed AND key = '/stats/orders'"));
    JsonNode scan = RELEASE.rows("keys: Hot scanned ranges").get(0);
    assertThat(scan.get("key_text").asText()).isEqualTo("shop/inventory .. all within");
    assertThat(scan.get("sampled").asDouble())
        .isEqualTo(raw("count()", "transactions", "debug_id = 'stock_report'"));
    JsonNode users =
        RELEASE.typing("depth", "4").typing("key", "/users").rows("keys: Hot regions").get(0);
    assertThat(users.get("key_text").asText()).isEqualTo("/use");
    assertThat(users.get("distinct_keys").asDouble())
        .isCloseTo(raw("uniqExact(key)", "operations", "key LIKE '/users%'"), withinPercentage(2));
    assertThat(RELEASE.texts("overview: Findings", "subject"))
        .contains(HOT_KEY, "/stats/orders", "/events/?");
  }

  @Test
  void theHeatmapShowsANewKeyInARowOfItsOwn() {
    List<JsonNode> cells = RELEASE.typing("kind", "read").rows("keys: Key space over time");
    assertThat(integral(cells, 10)).isCloseTo(truth("gets"), withinPercentage(3));
    assertThat(cells.stream().filter(cell -> cell.get("band").asText().endsWith(" " + HOT_KEY)))
        .hasSize(WINDOW_SECONDS / 10)
        .filteredOn(cell -> cell.get("Value").asDouble() > 0)
        .hasSize(10)
        // A cell is dated by its end, as Grafana draws it.
        .allMatch(cell -> cell.get("time").asText().compareTo("2027-01-02 09:43:40") >= 0);
  }

  @Test
  void aShortWindowKeepsItsRatesWhenTheRawRowsHaveExpired() {
    Histories.invent(
        "expired",
        capture -> {
          capture.settings(1, 0.01, 100_000_000);
          for (long second = 0; second < 600; second++) {
            long version = second * 1_000_000 + 500_000;
            capture.flush(version + 1000, List.of(capture.attempt(version).get("/app/a")));
          }
        });
    try (ClickHouse admin = new ClickHouse(Histories.endpoint("default"))) {
      admin.execute(
          "ALTER TABLE summaries UPDATE details_expire = 0 WHERE cluster = 'expired' SETTINGS mutations_sync = 1",
          Map.of());
    }
    Screen minute =
        Screen.of("expired", Histories.ORIGIN.plusSeconds(280), Histories.ORIGIN.plusSeconds(340));
    JsonNode key = minute.rows("keys: Hot read keys").get(0);
    assertThat(key.get("sampled").asLong()).isEqualTo(600);
    assertThat(key.get("rate").asDouble()).isCloseTo(100, within(1e-6));
    assertThat(
            minute.rows("keys: Key space over time").stream()
                .map(cell -> Math.round(cell.get("Value").asDouble())))
        .containsExactly(100L, 0L, 100L, 0L, 0L, 0L);
  }

  @Test
  void conflictsLeadFromRangeToLoserToWinner() {
    Screen after = RELEASE.between(Histories.RELEASE, Histories.END);
    List<JsonNode> ranges = after.rows("conflicts: Contended ranges");
    assertThat(ranges.stream().map(row -> row.get("key_text").asText()))
        .startsWith(HOT_KEY, SKU_1)
        .doesNotContain("/config/flags");
    assertThat(ranges.get(0).get("estimate").asDouble())
        .isCloseTo(
            TRUTH.at("/after/conflicts_by_range_begin").get(HOT_KEY).asDouble(),
            withinPercentage(100 * ranges.get(0).get("margin").asDouble()));
    assertThat(after.texts("conflicts: All ranges of the losers", "key_text"))
        .startsWith("/config/flags")
        .contains(SKU_1);
    assertThat(
            after
                .choosing("shape", HOT_SHAPE)
                .texts("conflicts: All ranges of the losers", "key_text"))
        .containsOnly("/config/flags", HOT_KEY);

    Screen range = after.typing("key", ranges.get(0).get("key_link").asText());
    assertThat(range.rows("conflicts: Losers and winners"))
        .extracting(
            row -> row.get("key_text").asText(),
            row -> row.get("losing_transaction").asText(),
            row -> row.get("winning_transaction").asText())
        .containsExactly(
            tuple(HOT_KEY, "next_order_number", "(not sampled)"),
            tuple(HOT_KEY, "next_order_number", "next_order_number"));
    JsonNode conflict =
        range.rows("conflicts: Recent conflicts").stream()
            .filter(row -> row.get("winner").asText().equals(HOT_SHAPE))
            .findFirst()
            .orElseThrow();

    Screen loser = attempt(RELEASE, conflict, "example_id");
    assertThat(loser.texts("attempt: Attempt", "debug_id")).containsExactly("next_order_number");
    assertThat(loser.texts("attempt: Conflict", "lost_on")).containsExactly(HOT_KEY);
    assertThat(loser.texts("attempt: Operations", "error")).endsWith("1020 not_committed");
    assertThat(loser.texts("attempt: Timeline", "subject"))
        .containsExactly("1 get_version ", "2 get /config/flags", "3 get " + HOT_KEY, "4 commit ");
    Screen winner = attempt(RELEASE, loser.rows("attempt: Winner").get(0), "winner_id");
    assertThat(winner.texts("attempt: Attempt", "outcome")).containsExactly("committed");
    assertThat(winner.rows("attempt: Winner")).isEmpty();
    assertThat(winner.texts("attempt: Mutations", "key_text")).containsExactly(HOT_KEY);
  }

  @Test
  void theReleasesKeyAndShapeComeFirst() {
    for (Screen screen : List.of(RELEASE, RELEASE.typing("at", "2027-01-02T10:43:22+01:00"))) {
      assertThat(screen.texts("changes: Load by transaction", "transaction"))
          .startsWith("next_order_number");
      assertThat(screen.texts("changes: Conflicts by range", "key_text")).startsWith(HOT_KEY);
      assertThat(screen.texts("changes: Hot keys", "key_text")).startsWith(HOT_KEY);
    }
    assertThat(RELEASE.rows("changes: Latency"))
        .allMatch(row -> row.get("verdict").asText().equals("same"))
        .extracting(row -> row.get("measure").asText())
        .containsOnly("latency", "p50", "p99");
    assertThat(RELEASE.texts("changes: Verdict", "verdict")).containsOnly("fail");
    assertThat(RELEASE.texts("changes: Release time", "time"))
        .containsExactly("2027-01-02 09:43:25");
  }

  @Test
  void extremeAndNewestAttemptsAreThoseOfTheRawRows() {
    assertThat(RELEASE.rows("attempts: Slowest attempts").get(0).get("duration").asDouble())
        .isEqualTo(raw("max(duration)", "transactions", "1"));
    assertThat(RELEASE.rows("attempts: Largest attempts").get(0).get("write_bytes").asDouble())
        .isEqualTo(raw("max(write_bytes)", "transactions", "1"));
    assertThat(RELEASE.texts("attempts: Recent attempts", "example_id"))
        .isEqualTo(
            rawTexts("transaction_id", "transactions", "ORDER BY event_time DESC, v LIMIT 100"));
    assertThat(RELEASE.typing("debug_id", " stock_").texts("attempts: Recent attempts", "debug_id"))
        .hasSize(100)
        .containsOnly("stock_report");
    assertThat(RELEASE.choosing("shape", HOT_SHAPE).texts("attempts: Recent attempts", "debug_id"))
        .hasSize(100)
        .containsOnly("next_order_number");
    assertThat(RELEASE.texts("keys: Recent operations", "event_time"))
        .isEqualTo(rawTexts("event_time", "operations", "ORDER BY event_time DESC LIMIT 100"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<script>alert(1)</script>",
        "=SUM(A1)",
        "/users/o'brien\\\\",
        "/users/line\\x0abreak\\x09",
        "\\x80\\xfd\\xc3(",
        "/users/trailing\\x00",
        "/users/Zo\\xc3\\xab/\\xe6\\x9d\\xb1\\xe4\\xba\\xac"
      })
  void aPastedKeyFindsItself(String key) {
    assertThat(Screen.of("tour").typing("key", key).rows("keys: Hot write keys"))
        .singleElement()
        .satisfies(
            row ->
                assertThat(List.of(row.get("key_text").asText(), row.get("key_link").asText()))
                    .containsOnly(key));
  }

  @Test
  void everyOddNameInADropDownSelectsItsOwnRows() {
    Screen tour = Screen.of("tour");
    List<String> odd =
        tour.texts("overview: Prefixes by Load", "prefix").stream()
            .filter(name -> name.matches(".*[\\\\'<=,].*"))
            .toList();
    assertThat(odd).hasSizeGreaterThan(4);
    assertThat(
            tour.choosing("prefix", odd.toArray(String[]::new))
                .texts("overview: Prefixes by Load", "prefix"))
        .isEqualTo(odd);
  }

  @Test
  void thePipelineShowsRatesGapsAndTables() {
    assertThat(RELEASE.texts("pipeline: Sample rate", "sample_rate"))
        .startsWith("0.25")
        .endsWith("0.1");
    Screen wrap = Screen.of("wrap");
    JsonNode gap = wrap.rows("overview: History gaps").get(0);
    assertThat(Duration.between(instant(gap.get("time")), instant(gap.get("timeEnd"))).toSeconds())
        .isBetween(45L, 75L);
    assertThat(wrap.texts("pipeline: History loss", "reason")).containsExactly("trimmed");
    assertThat(RELEASE.rows("pipeline: History loss")).isEmpty();
    List<JsonNode> tables = RELEASE.rows("pipeline: Disk");
    assertThat(tables)
        .isSortedAccordingTo(comparingLong(table -> -table.get("bytes").asLong()))
        .filteredOn(table -> table.get("bytes").asLong() > 0)
        .extracting(table -> table.get("table").asText())
        .contains("attempts", "summaries");
    Screen now = RELEASE.between(Instant.now().minusSeconds(3600), Instant.now().plusSeconds(10));
    assertThat(now.texts("pipeline: Ingesters", "records")).containsExactly("16056");
  }

  /** Follows a row's link to an attempt. */
  static Screen attempt(Screen from, JsonNode row, String column) {
    Instant time = Instant.ofEpochMilli(row.get("example_ms").asLong());
    return from.between(time.minusSeconds(310), time.plusSeconds(310))
        .typing("attempt", row.get(column).asText());
  }

  private static Instant instant(JsonNode time) {
    return Instant.parse(time.asText().replace(' ', 'T') + "Z");
  }

  private static double truth(String count) {
    return TRUTH.at("/before/counts").path(count).asDouble()
        + TRUTH.at("/after/counts").path(count).asDouble();
  }

  private static JsonNode covered() {
    return Histories.query(
            "SELECT spans[1].1 AS first, spans[-1].2 AS last FROM coverage(cluster = 'release', since = 0, until = 2000000000)")
        .get(0);
  }

  private static double seconds() {
    JsonNode covered = covered();
    return covered.get("last").asDouble() - covered.get("first").asDouble();
  }

  /** The area under a chart of rates in steps of 10 s, of which the first and last are cut. */
  private static double integral(List<JsonNode> points) {
    return integral(points, 0);
  }

  /** Each point is dated so many seconds after the start of its step. */
  private static double integral(List<JsonNode> points, int secondsIn) {
    JsonNode covered = covered();
    double area = 0;
    for (JsonNode point : points) {
      double start = (double) instant(point.get("time")).getEpochSecond() - secondsIn;
      double width =
          Math.min(start + 10, covered.get("last").asDouble())
              - Math.max(start, covered.get("first").asDouble());
      area += width * point.get("Value").asDouble();
    }
    return area;
  }

  private static double rawLoad(String condition) {
    return raw("sum(latency / sample_rate)", "operations", condition) / seconds();
  }

  private static double raw(String value, String relation, String condition) {
    return Double.parseDouble(rawTexts(value, relation, "AND " + condition).get(0));
  }

  private static List<String> rawTexts(String value, String relation, String tail) {
    return Histories.query(
            "SELECT %s AS v FROM %s WHERE cluster = 'release' %s".formatted(value, relation, tail))
        .stream()
        .map(row -> row.get("v").asText())
        .toList();
  }
}
