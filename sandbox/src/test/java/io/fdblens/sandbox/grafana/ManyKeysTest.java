package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.testing.Roles;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A short window reads raw rows, and a busy cluster has more keys in it than fit in memory. */
class ManyKeysTest {
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  /** A fifth of the dashboard role's memory, for a million keys. */
  private static final Map<String, String> LIMITS =
      Map.of(
          "max_memory_usage", "200000000",
          "max_bytes_before_external_group_by", "40000000",
          "max_threads", "2");

  @BeforeAll
  static void store() {
    try (ClickHouse ingester = new ClickHouse(Histories.endpoint(Roles.INGESTER))) {
      ingester.execute(
          Sql.load("sandbox/grafana/many_keys"), Map.of("start", START.getEpochSecond()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "keys: Hot read keys, key_text, count_share, 0.2",
    "keys: Hot regions, key_text, count_share, 0.2",
    "changes: Hot keys, key_text, after, 0.2",
    "overview: Findings, subject, sampled, 250000"
  })
  void theHotKeyIsFound(String panel, String name, String column, double expected) {
    Screen screen = Screen.of("crowded", START, START.plusSeconds(500)).typing("depth", "32");
    try (ClickHouse limited = new ClickHouse(Histories.endpoint("default"), LIMITS)) {
      List<JsonNode> rows = limited.query(screen.sql(panel), Map.of());
      assertThat(rows.get(0).get(name).asText()).isEqualTo("/hot");
      assertThat(rows.get(0).get(column).asDouble()).isEqualTo(expected);
    }
  }
}
