package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fdblens.core.Problem;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.Rows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompetingIngestersTest {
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
                  (SELECT sum(sampled) FROM operation_summary WHERE OURS AND step = 3600),
                  (SELECT sum(sampled) FROM key_summary WHERE OURS AND kind = 'read' AND step = 300)
                """))
        .isEqualTo("74253 3850 74253 42010");
  }

  @Test
  void aSecondIngesterWaitsAndSaysWhyUntilTheFirstStops() {
    try (CaptureFile early = new CaptureFile(Rows.recorded("release-1"));
        CaptureFile late = new CaptureFile(Rows.recorded("release-2"))) {
      Ingester first = history.start("first", early, Map.of());
      await()
          .atMost(Duration.ofSeconds(60))
          .ignoreExceptions()
          .until(() -> history.rows("SELECT state FROM heartbeats WHERE OURS").contains("RUNNING"));
      Ingester second = history.start("second", late, Map.of());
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
    for (String table : List.of("attempts", "summaries", "heartbeats")) {
      history.rows("DELETE FROM " + table + " WHERE OURS");
    }

    assertThat(history.ingest("wrap-2").attempts()).isEqualTo(1598);
  }
}
