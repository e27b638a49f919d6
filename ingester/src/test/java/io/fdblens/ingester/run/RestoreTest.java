package io.fdblens.ingester.run;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ClickHouse loses rows that it had stored. A flush of 100 records comes every 10 s. */
class RestoreTest {
  private static final long ORIGIN = 1_700_000_000;

  @TempDir Path directory;
  private Path whole;

  @BeforeEach
  void writeFlushes() {
    whole = directory.resolve("whole");
    try (CaptureBuilder capture = new CaptureBuilder(whole, ORIGIN, 1)) {
      capture.settings(1, 0.5, 100_000_000);
      for (int flush = 1; flush <= 20; flush++) {
        long version = 10L * flush * VERSIONS_PER_SECOND;
        capture.flush(
            version,
            IntStream.range(0, 100)
                .mapToObj(i -> capture.attempt(version - VERSIONS_PER_SECOND).get("/a/" + i))
                .toList());
      }
    }
  }

  /** The time keeper ends with the last flush, since it gives a capture its version. */
  private Path flushes(int first, int last) {
    long unit = 10 * VERSIONS_PER_SECOND;
    return Rows.write(
        directory.resolve(first + "-" + last),
        Rows.read(whole).stream()
            .filter(
                row ->
                    Rows.inBuffer(row)
                        ? Rows.version(row) >= first * unit && Rows.version(row) <= last * unit
                        : Rows.keptTime(row) <= ORIGIN + 10L * last)
            .toList());
  }

  private static void awaitAttempts(History history, long attempts) {
    await()
        .atMost(Duration.ofSeconds(90))
        .ignoreExceptions()
        .until(
            () ->
                history.number("SELECT sum(sampled) FROM shape_summary WHERE OURS AND step = 3600")
                    == attempts);
  }

  private static List<String> gapSeconds(History history) {
    return history.rows(
        "SELECT reason, toUInt32(from_time) - %d, toUInt32(to_time) - %1$d FROM history_gaps WHERE OURS"
            .formatted(ORIGIN));
  }

  @Test
  void afterADropWhatTheBufferHasIsReadAgainAndTheRestIsAGap() {
    History history = History.alone();
    try (MovingBuffer buffer = new MovingBuffer(flushes(1, 10))) {
      Ingester ingester = history.start("only", buffer, Map.of());
      awaitAttempts(history, 1000);

      history.rows("DROP DATABASE " + history.endpoint.database());
      buffer.become(flushes(6, 12));

      awaitAttempts(history, 700);
      ingester.stop();
    }
    assertThat(history.attempts()).isEqualTo(700);
    assertThat(gapSeconds(history)).containsExactly("restored 0 61");
    assertThat(history.rows("SELECT DISTINCT sample_rate FROM transactions"))
        .containsExactly("0.5");
  }

  @Test
  void anIdleIngesterNoticesARestore() {
    History history = History.alone().ingest(flushes(1, 3));
    List<String> tables = List.of("attempts", "summaries");
    tables.forEach(table -> history.rows("CREATE TABLE old_" + table + " CLONE AS " + table));
    try (MovingBuffer buffer = new MovingBuffer(flushes(1, 10))) {
      Ingester ingester = history.start("only", buffer, Map.of());
      awaitAttempts(history, 1000);

      buffer.become(flushes(6, 10));
      tables.forEach(table -> history.rows("EXCHANGE TABLES old_" + table + " AND " + table));

      awaitAttempts(history, 800);
      ingester.stop();
    }
    assertThat(history.attempts()).isEqualTo(800);
    assertThat(gapSeconds(history)).containsExactly("restored 20 61");
  }

  @Test
  void emptiedSummariesAreReportedAndThenMadeAgainFromTheAttempts() {
    History history = new History().ingest("release-1").ingest("release-2");
    List<String> before = history.totals();

    history.rows("DELETE FROM summaries WHERE OURS");

    assertThat(history.notices())
        .anyMatch(notice -> notice.startsWith("error The table summaries disagrees"));
    assertThat(history.ingest("release-2").totals()).isEqualTo(before);
    assertThat(history.notices()).noneMatch(notice -> notice.startsWith("error"));
  }

  @Test
  void missingRowsOfEitherTableAreReported() {
    History attempts = new History().ingest(whole);
    History summaries = new History().ingest(whole);

    attempts.rows("DELETE FROM attempts WHERE OURS AND has(op_key, '/a/7')");
    summaries.rows("DELETE FROM summaries WHERE OURS AND kind = 'attempt'");

    assertThat(attempts.notices())
        .anyMatch(notice -> notice.matches("error The table attempts .* 1980 where 2000 were.*"));
    assertThat(summaries.notices())
        .anyMatch(notice -> notice.startsWith("error The table summaries disagrees"));
  }

  @Test
  void goesOnAfterAManifestWithFieldsThatItDoesNotKnowButNotAfterANewerFormat() {
    History history = new History().ingest(flushes(1, 5));
    String edit =
        """
        INSERT INTO summaries SELECT * REPLACE (%d AS month, (document.1, replaceOne(document.2, '"format":2', '%s')) AS document)
        FROM summaries WHERE OURS AND kind = 'checkpoint' ORDER BY document DESC LIMIT 1
        """;

    history.rows(edit.formatted(900_001, "\"later\":{\"a\":[1]},\"format\":2"));
    assertThat(history.ingest(flushes(1, 10)).attempts()).isEqualTo(1000);

    history.rows(edit.formatted(900_002, "\"format\":3"));
    assertThatThrownBy(() -> history.ingest(whole))
        .hasMessageContainingAll("format 3", "upgrade fdblens");
  }
}
