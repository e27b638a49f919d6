package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.Roles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What clickhouse/teams.sql lets a team's login do. */
class TeamsTest {
  private static final String DATABASE = "fdb_profiles";

  @Test
  void aTeamReadsAndWritesOnlyItsOwnClusters(@TempDir Path dir) {
    History.assumeClickHouse();
    String users = Roles.usersXml(List.of("shop", "shop-2"), DATABASE);
    try (LocalClickHouse server =
        LocalClickHouse.start(dir, LocalClickHouse.Options.defaults().withUsersXml(users))) {
      Endpoint administrator = Endpoint.open(server.url(), DATABASE);
      Schema.migrate(administrator, Topology.SINGLE);
      try (ClickHouse clickHouse = new ClickHouse(administrator)) {
        Roles.teamConstraints(DATABASE).forEach(sql -> clickHouse.execute(sql, Map.of()));
      }
      History all = new History(administrator, "shop-2/orders");
      History shop = as("team_shop", server, "shop/orders").ingest("tour-7.3");
      History other = as("team_shop-2", server, "shop-2/orders").ingest("tour-7.3");

      Path placed = dir.resolve("placed");
      try (CaptureBuilder capture = new CaptureBuilder(placed, 2_000_000_000, 1)) {
        capture.shard(new byte[0], 1).server(1, "s1");
      }
      shop.ingest(placed);
      other.ingest(placed);

      List<String> tables =
          all.rows(
              """
              SELECT table FROM system.columns WHERE database = currentDatabase() AND name = 'cluster'
                AND table IN (SELECT name FROM system.tables WHERE database = currentDatabase() AND engine != 'View')
              """);
      assertThat(tables).contains("attempts", "summaries", "heartbeats");
      for (String table : tables) {
        assertThat(shop.rows("SELECT DISTINCT cluster FROM " + table))
            .as("teams.sql needs a row policy on " + table)
            .containsExactly("shop/orders");
        assertThatThrownBy(
                () -> shop.rows("INSERT INTO " + table + " (cluster) SELECT 'shop-2/orders'"))
            .as("teams.sql needs a constraint on " + table)
            .hasMessageContaining("fdblens_teams");
      }
      assertThat(as("team_shop", server, "shop-2/orders").attempts()).isZero();
      assertThat(other.attempts()).isPositive().isEqualTo(all.attempts());
      assertThat(all.rows("SELECT DISTINCT cluster FROM operations ORDER BY ALL"))
          .containsExactly("shop-2/orders", "shop/orders");
    }
  }

  private static History as(String user, LocalClickHouse server, String cluster) {
    return new History(new Endpoint(server.url(), DATABASE, user, "", null), cluster);
  }
}
