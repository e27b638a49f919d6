package io.fdblens.sandbox.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.incident.FindingsScorer.Healthy;
import io.fdblens.sandbox.incident.FindingsScorer.Result;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick part of {@code ./fdblens incidents}. */
@ExtendWith(Servers.class)
@Order(1)
class IncidentsTest {
  private final FindingsScorer scorer;

  IncidentsTest(LocalClickHouse clickHouse) {
    scorer = new FindingsScorer(Endpoint.open(clickHouse.url(), "fdb_profiles"));
  }

  @ParameterizedTest
  @EnumSource
  @SuppressWarnings("EnumOrdinal") // Any seeds would do that go through the layouts.
  void theFirstFindingNamesTheCause(Incident incident) {
    Result result = scorer.incident(incident, incident.ordinal());
    assertThat(result.right()).as(result.remark()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void healthyTrafficRaisesNoAlarm(long seed) {
    Healthy healthy = scorer.healthy(seed);
    assertThat(healthy.report().right()).as(healthy.report().remark()).isTrue();
    assertThat(healthy.gate().right()).as(healthy.gate().remark()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"SLOWER, 2", "SLOW_TAIL, 3", "MORE_BYTES, 3", "FEWER_COMMITS, 40"})
  void theGateSeesARegressionInAThousandSamples(Regression regression, double size) {
    assertThat(scorer.isSeen(regression, size, 1000, 1)).isTrue();
  }
}
