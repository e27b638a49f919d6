package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Store;
import io.fdblens.testing.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RivalsTest {
  private final History history = new History();

  @Test
  void ingestersThatRaceUnderOneNameDoubleNothing() {
    history.ingest("release-1");
    List<CompletableFuture<String>> outcomes =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try {
                            history.ingest(
                                Rows.recorded("release-2"), Map.of("readBudget", "500k"));
                            return "Done";
                          } catch (Problem problem) {
                            return problem.reason();
                          }
                        },
                        task -> new Thread(task).start()))
            .limit(3)
            .toList();

    assertThat(outcomes)
        .map(CompletableFuture::join)
        .contains("Done")
        .isSubsetOf("Done", "AnotherIngester");
    assertThat(
            history.row(
                """
                SELECT (SELECT count() FROM operations WHERE OURS), (SELECT count() FROM conflicts WHERE OURS),
                  (SELECT sum(sampled) FROM operation_rollup WHERE OURS AND step = 3600),
                  (SELECT sum(sampled) FROM key_rollup WHERE OURS AND kind = 'read')
                """))
        .isEqualTo("74253 3850 74253 42010");
  }

  @Test
  void aDerivationThatRacesItsTwinStoresNothingHoweverItsRowsAreCut() {
    history.ingest("release-1");
    // This is what the later of two racing runs sees: no rows yet, but the token is taken.
    for (String table : List.of("checkpoints", "blames", "key_rollup", "operation_rollup")) {
      history.rows(
          "DELETE FROM "
              + table
              + " WHERE OURS"
              + (table.equals("checkpoints") ? " AND batch = 2" : ""));
    }
    history.rows(
        "INSERT INTO checkpoints SELECT cluster, batch, manifest FROM attempts WHERE OURS AND batch = 1");
    Map<String, String> smallBlocks = new HashMap<>(Store.settings(Topology.SINGLE));
    smallBlocks.put("max_block_size", "100");
    List<Manifest> derived = new ArrayList<>();

    try (ClickHouse clickHouse = new ClickHouse(history.endpoint, smallBlocks)) {
      new Store(clickHouse, history.cluster, Runnable::run).recover(derived::add);
    }

    assertThat(derived).hasSize(1);
    assertThat(
            history.number(
                "SELECT count() FROM merge('^(blames|key_rollup|operation_rollup)$') WHERE OURS"))
        .isZero();
  }

  @Test
  void aSecondIngesterWaitsAndSaysWhyUntilTheFirstStops() {
    try (CaptureFile early = new CaptureFile(Rows.recorded("release-1"));
        CaptureFile late = new CaptureFile(Rows.recorded("release-2"))) {
      Ingester first = service("first", early);
      await()
          .atMost(Duration.ofSeconds(60))
          .ignoreExceptions()
          .until(() -> history.rows("SELECT state FROM heartbeats WHERE OURS").contains("RUNNING"));
      Ingester second = service("second", late);
      await()
          .atMost(Duration.ofSeconds(60))
          .until(
              () ->
                  second
                      .status()
                      .unready()
                      .orElseThrow()
                      .getMessage()
                      .contains("the ingester first writes"));
      assertThat(history.attempts()).isEqualTo(11893);

      first.stop();

      await().atMost(Duration.ofSeconds(60)).until(() -> second.status().unready().isEmpty());
      second.stop();
      assertThat(history.attempts()).isEqualTo(16056);
    }
  }

  @Test
  void aClusterWhoseHistoryWasDeletedStartsAfresh() {
    history.ingest("wrap-2");
    for (String table : List.of("attempts", "checkpoints", "names", "heartbeats")) {
      history.rows("DELETE FROM " + table + " WHERE OURS");
    }

    assertThat(history.ingest("wrap-2").attempts()).isEqualTo(1598);
  }

  private Ingester service(String instance, CaptureFile source) {
    Ingester ingester =
        new Ingester(
            new IngestConfig(
                history.cluster, history.endpoint, Spec.defaults(), false, instance, ""),
            source);
    new Thread(ingester::run).start();
    return ingester;
  }
}
