package io.fdblens.sandbox.live;

import static io.fdblens.sandbox.live.ProfiledCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Servers.class)
class LiveRateTest {
  /**
   * A live report lacks the last seconds, which clients have not written yet. A later one has them.
   */
  @Test
  @SuppressWarnings("try") // The processes only have to be running.
  void theRateOfTheLastHalfMinuteIsTrue(LocalClickHouse clickHouse, @TempDir Path home) {
    Servers.assume(LocalFoundationDb.class);
    HistoryQueries history = new HistoryQueries(clickHouse, "live_rate");
    ScratchDirectory directory = new ScratchDirectory(home);
    try (ProfiledCluster cluster = new ProfiledCluster(LocalFoundationDb.start(home), directory)) {
      cluster.server().fdbcli("profile client set 0.5 100MB");
      String[] calm = {"--rate=30", "--release-at=9999", "--fix-at=9999"};
      try (Child ingester =
              cluster.ingest(history, Map.of(), cluster.flag(), "--cluster-name=live");
          Child one = ShopCommand.start(directory, cluster.server(), calm);
          Child other = ShopCommand.start(directory, cluster.server(), calm)) {
        long opened = Instant.now().getEpochSecond();
        eventually().until(() -> history.newest() > opened + 40);

        long now = Instant.now().getEpochSecond();
        double rate =
            history
                .value(
                    "SELECT attempt_rate FROM outcomes(cluster = 'live', since = %d, until = %d, filters = map())"
                        .formatted(now - 30, now))
                .asDouble();

        eventually().until(() -> history.newest() > now + 12);
        double truth =
            history
                .value(
                    "SELECT 2 * count() / 30 FROM transactions WHERE toUInt32(event_time) BETWEEN %d AND %d"
                        .formatted(now - 30, now - 1))
                .asDouble();
        assertThat(truth).isGreaterThan(20);
        assertThat(rate).isCloseTo(truth, withinPercentage(10));
      }
    }
  }
}
