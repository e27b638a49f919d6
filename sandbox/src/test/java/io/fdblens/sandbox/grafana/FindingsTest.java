package io.fdblens.sandbox.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  private static final String FINDINGS = "overview: Findings";

  /** The last column is what must be true of the example's row in {@code transactions}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          HOT_KEY           | WARM_KEY            | Hot key              | /app/settings/all  | reads = 2
          HOT_RANGE         | MANY_RANGES         | Hot range            | /app/menu/ ..      | shape LIKE '%get_range%'
          HOT_COUNTER       | SPREAD_COUNTER      | Hot atomic counter   | /app/visits/all    | shape LIKE '%add %'
          ASCENDING         | BUCKETED            | Ever-increasing keys | /app/log/?         | mutations = 2
          CONTENDED         | SCATTERED_CONFLICTS | Contended range      | /app/lock/main     | error_code = 1020
          MANY_SCATTERED_CONFLICTS | PLAIN        | Contended range      | /app/users/?       | error_code = 1020
          LARGE             | MODERATE            | Large transactions   | LARGE              | write_bytes > 1e6
          LONG              | THOUGHTFUL          | Long transactions    | LONG               | duration > 3
          IDLE              | THOUGHTFUL          | Idle in transaction  | IDLE               | duration - waiting > 1.9
          SERIAL            | PARALLEL            | Many reads in series | SERIAL             | serial_reads = 26
          WIDE_CLEARS       | NARROW_CLEARS       | Wide clears          | WIDE_CLEARS        | wide_clears = 1
          DIRECTORY_LOOKUPS | CACHED_DIRECTORIES  | Directory lookups    | DIRECTORY_LOOKUPS  | reads = 2
          """)
  void aFaultRaisesItsFindingAloneAndItsHealthyTwinRaisesNone(
      Scenario fault, Scenario healthy, String finding, String subject, String example) {
    List<JsonNode> found = fault.screen().rows(FINDINGS);
    assertThat(found).extracting(row -> row.get("finding").asText()).containsExactly(finding);
    JsonNode row = found.get(0);
    assertThat(row.get("subject").asText()).contains(subject);
    assertThat(row.get("evidence").asText()).contains("%");
    assertThat(row.get("advice").asText()).endsWith(".");
    assertThat(
            PanelValuesTest.attempt(fault.screen(), row, "example_id")
                .texts("attempt: Attempt", "debug_id"))
        .containsExactly(fault.name());
    assertThat(
            Histories.query(
                "SELECT 1 FROM transactions WHERE cluster = 'scenarios' AND transaction_id = '%s' AND %s"
                    .formatted(row.get("example_id").asText(), example)))
        .hasSize(1);
    assertThat(healthy.screen().rows(FINDINGS)).isEmpty();
  }

  @Test
  void busyKeysWithNoPrefixAreASuggestionAndNoFinding() {
    Screen screen = Scenario.UNLABELLED.screen();
    assertThat(screen.rows(FINDINGS)).isEmpty();
    String window = " --since %s --until %s".formatted(screen.from(), screen.to());
    assertThat(
            Run.on("scenarios", "report --format json" + window)
                .json()
                .get("suggested_prefixes")
                .findValuesAsText("entry"))
        .containsExactly("'/carts/'");
  }

  @Test
  void tooFewSamplesGiveNoFinding() {
    Screen screen = Scenario.HOT_KEY.screen();
    assertThat(screen.between(screen.from(), screen.from().plusSeconds(120)).rows(FINDINGS))
        .isEmpty();
  }

  @Test
  void narrowingToAKeyDoesNotMakeItHot() {
    assertThat(
            Screen.RELEASE
                .choosing("pattern", "/users/warm/key", "/stats/orders")
                .texts(FINDINGS, "subject"))
        .containsExactly("/stats/orders");
  }

  @Test
  void wideClearsAreListedWithBothBounds() {
    assertThat(Scenario.WIDE_CLEARS.screen().texts("keys: Wide clears", "key_text"))
        .hasSize(Scenario.ATTEMPTS / 100)
        .containsOnly("/app/a .. /app/z");
  }
}
