package io.fdblens.operator.status;

import static io.fdblens.operator.TestingResources.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.TestingResources;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryHealthTest {
  private final HistoryHealth history = new HistoryHealth();

  private CheckResult afterAnOutageOf(int seconds) {
    Instant now = CREATED.plusSeconds(seconds);
    CheckResult down = CheckResult.failed("ClickHouseUnreachable", "");
    return history.assess(new IngesterHealth(down, null), ClickHouseState.failed(now, down), now);
  }

  @Test
  void anOutageIsARiskOnceHalfOfTheBuffersTimeHasPassed() {
    Heartbeat beat = TestingResources.heartbeat("p", "h", 0, "id", 0.1, 0);
    CheckResult running =
        history.assess(
            new IngesterHealth(CheckResult.ok("Ingesting", ""), beat),
            ClickHouseState.NONE.answered(CREATED, List.of(beat)),
            CREATED);

    assertThat(running.reason()).isEqualTo("NoLoss");
    assertThat(afterAnOutageOf(290).level()).isEqualTo(CheckResult.Level.PENDING);
    assertThat(afterAnOutageOf(310).reason()).isEqualTo("HistoryAtRisk");
    assertThat(afterAnOutageOf(310).message()).contains("bufferSize");
  }
}
