package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConflictsTest {
  private static final long SECOND = 1_000_000;
  private static final String VERDICTS =
      """
      SELECT c.debug_id, c.begin_key, if(c.inferred, 'inferred', w.debug_id)
      FROM (SELECT * FROM conflicts WHERE OURS) AS c
      LEFT JOIN (SELECT transaction_id, debug_id FROM transactions WHERE OURS) AS w ON w.transaction_id = c.winner_id
      ORDER BY 1
      """;

  private final History history = new History();
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"32M", "1M"})
  void blamesWhatFoundationDbReportedAndNamesTrueWinners(String batchSize) throws IOException {
    history.ingest(Rows.recorded("contention"), Map.of("readBudget", batchSize));

    assertThat(shareThatFoundationDbReported()).isGreaterThanOrEqualTo(0.99);
    assertThat(history.number("SELECT avg(winner_id != '') FROM conflicts WHERE OURS"))
        .isGreaterThanOrEqualTo(0.99);
    assertThat(
            history.number(
                """
                SELECT uniqExact(c.transaction_id)
                FROM (SELECT * FROM conflicts WHERE OURS) AS c
                JOIN (SELECT * FROM transactions WHERE OURS) AS loser ON loser.transaction_id = c.transaction_id
                JOIN (SELECT * FROM transactions WHERE OURS) AS winner ON winner.transaction_id = c.winner_id
                JOIN (SELECT * FROM conflict_ranges WHERE OURS AND kind = 'write') AS w ON w.transaction_id = c.winner_id
                WHERE winner.commit_version > loser.read_version AND w.begin_key < c.end_key AND c.begin_key < w.end_key
                """))
        .isEqualTo(history.number("SELECT countIf(winner_id != '') FROM conflicts WHERE OURS"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void stillBlamesWellWithNineRecordsInTenDropped(int seed) throws IOException {
    history.ingest(
        Rows.filter(
            Rows.recorded("contention"),
            directory.resolve("tenth"),
            row -> new Random(Rows.id(row).hashCode() * 1_000_003L + seed).nextInt(10) == 0));

    assertThat(shareThatFoundationDbReported()).isGreaterThanOrEqualTo(0.90);
    assertThat(
            history.number(
                "SELECT count() FROM conflicts WHERE OURS AND begin_key = '/config/flags'"))
        .isZero();
  }

  @Test
  void verdictsDoNotDependOnWhereBatchesEnd() {
    Path tenth =
        Rows.filter(
            Rows.recorded("contention"),
            directory.resolve("tenth"),
            row -> new Random(Rows.id(row).hashCode() * 1_000_003L).nextInt(10) == 0);
    String verdicts =
        "SELECT transaction_id, hex(begin_key), winner_id FROM conflicts WHERE OURS ORDER BY 1";

    assertThat(history.ingest(tenth, Map.of("readBudget", "100k")).rows(verdicts))
        .hasSizeGreaterThan(200)
        .isEqualTo(new History().ingest(tenth).rows(verdicts));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tour-7.1", "tour-7.3", "tour-7.4", "tour-8.0"})
  void losersThatNeverWroteWhatTheyLostOnGetTheirWinners(String tour) {
    assertThat(history.ingest(tour).rows(VERDICTS))
        .containsExactly(
            "conflict-loser /orders/hot/key conflict-winner",
            "range-conflict-loser /queue/ range-conflict-winner");
  }

  @Test
  void namesOnlyCommitsThatCanHaveWon() {
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      long v = 5 * SECOND;
      RecordBuilder fiftyReads = capture.attempt(v).debugId("late-record");
      for (int i = 0; i < 50; i++) {
        fiftyReads.get("/innocent/" + i);
      }
      capture.flush(
          10 * SECOND,
          List.of(
              fiftyReads.get("/a").failCommit(1020),
              capture.attempt(v).debugId("cleared").get("/b/5").get("/x").failCommit(1020),
              capture.attempt(v).debugId("clearer").clear("/b/", "/b0").commit(v + 1000),
              capture.attempt(v).debugId("too-late").get("/c").get("/x").failCommit(1020),
              capture.attempt(v + SECOND).set("/c").commit(v + SECOND + 1000),
              capture.attempt(v).debugId("too-early").get("/d").get("/x").failCommit(1020),
              capture.attempt(v - 9000).set("/d").commit(v),
              capture
                  .attempt(v)
                  .debugId("other-tenant")
                  .tenant("one", 1)
                  .get("/e")
                  .failCommit(1020),
              capture.attempt(v).tenant("two", 2).set("/e").commit(v + 1000),
              capture.attempt(v).debugId("too-old").get("/a").failCommit(1007),
              capture.attempt(v).debugId("queue").getRange("/q/", "/q0").failCommit(1020),
              capture
                  .attempt(v)
                  .debugId("appender")
                  .mutate(
                      RecordBuilder.SET_VERSIONSTAMPED_KEY,
                      Bytes.parse("/q/0123456789\\x03\\x00\\x00\\x00").toArray(),
                      new byte[1])
                  .commit(v + 1000),
              capture
                  .attempt(v)
                  .debugId("busy-range")
                  .getRange("/r/", "/r0")
                  .get("/s")
                  .set("/s")
                  .failCommit(1020),
              capture
                  .attempt(v - SECOND)
                  .set("/r/1")
                  .set("/r/2")
                  .set("/r/3")
                  .commit(v - SECOND + 1000),
              // An idle cluster hands out a read version that is up to two seconds old.
              new RecordBuilder(capture.time(v + 4 * SECOND))
                  .debugId("idle")
                  .getVersion(v + 2 * SECOND)
                  .get("/f")
                  .failCommit(1020),
              new RecordBuilder(capture.time(v + 4 * SECOND))
                  .debugId("waker")
                  .getVersion(v + 2 * SECOND)
                  .set("/f")
                  .commit(v + 4 * SECOND)));
      RecordBuilder filler =
          capture
              .attempt(v)
              .mutate(RecordBuilder.SET, new byte[1], new byte[150_000])
              .commit(v + 1);
      capture.flush(20 * SECOND, List.of(filler));
      capture.flush(
          35 * SECOND,
          List.of(capture.attempt(v).debugId("other-client").set("/a").commit(v + 2000)));
      capture.flush(90 * SECOND, List.of(filler));
    }

    assertThat(history.ingest(file, Map.of("readBudget", "100k")).rows(VERDICTS))
        .containsExactly(
            "busy-range /r/ inferred",
            "cleared /b/5 clearer",
            "idle /f waker",
            "late-record /a other-client",
            "other-tenant /e inferred",
            "queue /q/ appender",
            "too-early /d inferred",
            "too-late /c inferred");
  }

  @Test
  void blamesNoRangeThatWasNotReadAndNoCommitThatWroteNothing() {
    Path file = directory.resolve("capture");
    byte[] key = {'k'};
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.flush(
          10 * SECOND,
          List.of(
              capture.attempt(SECOND).debugId("blind").set("/a").failCommit(1020),
              capture.attempt(SECOND).debugId("scanner").getRange("j", "l").failCommit(1020),
              capture.attempt(SECOND).writeConflict(key, key).commit(SECOND + 1)));
    }

    assertThat(
            history
                .ingest(file)
                .rows(
                    "SELECT debug_id, (begin_key, end_key), inferred FROM conflicts WHERE OURS ORDER BY 1"))
        .containsExactly("blind ('','') true", "scanner ('j','l') true");
  }

  private double shareThatFoundationDbReported() throws IOException {
    JsonNode truth =
        new ObjectMapper()
            .readTree(Rows.recorded("contention").resolveSibling("contention.truth.json").toFile())
            .get("conflicting_ranges_by_debug_id");
    List<String> conflicts =
        history.rows("SELECT debug_id, hex(begin_key), hex(end_key) FROM conflicts WHERE OURS");
    assertThat(conflicts).hasSizeGreaterThan(200);
    long right = 0;
    for (String conflict : conflicts) {
      List<String> fields = Splitter.on(' ').splitToList(conflict);
      for (JsonNode range : truth.get(fields.get(0))) {
        if (Bytes.parse(range.get(0).asText()).equals(Bytes.ofHex(fields.get(1)))
            && Bytes.parse(range.get(1).asText()).equals(Bytes.ofHex(fields.get(2)))) {
          right++;
        }
      }
    }
    System.out.printf("Blamed rightly: %d of %d%n", right, conflicts.size());
    return (double) right / conflicts.size();
  }
}
