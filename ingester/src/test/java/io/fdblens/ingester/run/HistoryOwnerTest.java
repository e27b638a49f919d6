package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may write under a cluster name. Each capture has one attempt in each of its flushes. */
class HistoryOwnerTest {
  private static final String FIRST_ID = "01000000000000000100000000000000";

  private final History history = new History();
  @TempDir Path dir;

  private Path capture(long seed, Consumer<CaptureBuilder> identity, int flushes) {
    Path file = dir.resolve(UUID.randomUUID() + ".fdbkv.gz");
    try (CaptureBuilder builder = new CaptureBuilder(file, 1_800_000_000, seed)) {
      identity.accept(builder);
      builder.settings(1, 0.5, 100_000_000);
      for (long i = 1; i <= flushes; i++) {
        builder.flush(i * 10_000_000, List.of(builder.attempt(i * 10_000_000 - 1000)));
      }
    }
    return file;
  }

  private Path database(long id, int flushes) {
    return capture(id, builder -> builder.databaseId(id), flushes);
  }

  private void ingest(String owner, Path capture, Map<String, ?> spec) {
    try (CaptureFile source = new CaptureFile(capture)) {
      new Ingester(
              new IngestConfig(
                  history.cluster,
                  history.endpoint,
                  Specs.config(spec),
                  true,
                  "once",
                  "",
                  "",
                  owner,
                  false),
              source)
          .run();
    }
  }

  private void assertRefused(String owner, Path capture, Map<String, ?> spec, String historyId) {
    List<String> before = history.totals();
    assertThatThrownBy(() -> ingest(owner, capture, spec))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.reason()).isEqualTo("ClusterNameTaken"))
        .hasMessageContaining("takeOverFrom: '" + historyId);
    assertThat(history.totals()).isEqualTo(before);
  }

  @Test
  void anotherDatabaseGetsAnIdleNameOnlyByNamingTheOneThatHasIt() {
    ingest("east", database(1, 2), Map.of());

    assertRefused("west", database(2, 3), Map.of(), FIRST_ID);
    assertRefused("", database(2, 3), Map.of(), FIRST_ID);
    assertRefused("west", database(2, 3), Map.of("takeOverFrom", "another"), FIRST_ID);

    ingest("west", database(2, 3), Map.of("takeOverFrom", FIRST_ID));
    assertThat(history.attempts()).isEqualTo(5);
    // The same spec in both places does not hand the name back and forth.
    assertRefused("east", database(1, 4), Map.of("takeOverFrom", FIRST_ID), "02");
  }

  @Test
  void aRecreatedResourceAndThenARebuiltClusterCarryOn() {
    ingest("first", database(1, 1), Map.of());
    ingest("recreated", database(1, 2), Map.of());
    ingest("", database(1, 3), Map.of());
    ingest("recreated", database(2, 4), Map.of());

    assertThat(history.attempts()).isEqualTo(7);
  }

  @Test
  void aHistoryWithNoOwnerGoesToTheResourceOfItsDatabase() {
    ingest("", database(1, 1), Map.of());

    assertRefused("standby", database(2, 3), Map.of(), FIRST_ID);
    ingest("holder", database(1, 2), Map.of());
    assertThat(history.attempts()).isEqualTo(2);
  }

  @Test
  void aDatabaseOf71IsToldFromOthersAndKeepsItsHistoryThroughAnUpgrade() {
    ingest("east", capture(9, builder -> builder.earlyDatabaseId(1), 2), Map.of());

    assertRefused(
        "west", capture(2, builder -> builder.earlyDatabaseId(2), 3), Map.of(), "early-01");
    ingest("east", database(9, 3), Map.of());
    assertThat(history.attempts()).isEqualTo(3);
    assertThat(history.gaps()).isEmpty();
  }
}
