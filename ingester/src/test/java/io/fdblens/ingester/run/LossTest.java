package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.KeyValue;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LossTest {
  private static final long SECOND = 1_000_000;
  private static final long ORIGIN = 1_700_000_000;

  /** The flush commit of tour-7.3 that ends in the middle of a record. */
  private static final long FIRST_HALF = 38_635_153;

  private final History history = new History();
  @TempDir Path directory;

  @Test
  void aBufferThatWrappedGivesOneGapThatFitsTheLostTime() {
    history.ingest("wrap-1").ingest("wrap-2").ingest("wrap-2");

    assertThat(history.gaps()).containsExactly("trimmed about");
    assertThat(history.attempts()).isEqualTo(4 + 1598);
    // By the time keeper, wrap-1's last flush was at ...239.4 and wrap-2's first at ...288.8.
    assertThat(history.number("SELECT toFloat64(from_time) FROM history_gaps WHERE OURS"))
        .isBetween(1798883229.4, 1798883239.4);
    assertThat(history.number("SELECT toFloat64(to_time) FROM history_gaps WHERE OURS"))
        .isBetween(1798883288.8, 1798883298.8);
    assertThat(history.number("SELECT estimated_records FROM history_gaps WHERE OURS"))
        .isGreaterThan(1598);
  }

  @Test
  void aBufferThatOnlyGrewGivesNoGapInAnyNumberOfRuns() {
    history
        .ingest("release-1")
        .ingest("release-1")
        .ingest("release-2")
        .ingest("release-2")
        .ingest("release-1");

    assertThat(history.gaps()).isEmpty();
    assertThat(history.attempts()).isEqualTo(16056);
    assertThat(
            history.rows("SELECT sample_rate FROM profiling_settings WHERE OURS ORDER BY version"))
        .containsExactly("0.25", "0.1");
  }

  @Test
  void aCorruptRecordCostsThatRecordOnly() {
    List<KeyValue> rows = Rows.read(Rows.recorded("wrap-2"));
    KeyValue victim =
        rows.stream()
            .filter(row -> Rows.inBuffer(row) && Rows.debugId(row).equals("checkout"))
            .skip(200)
            .findFirst()
            .orElseThrow();
    victim.getValue()[8] = 42;

    history.ingest(Rows.write(directory.resolve("corrupt"), rows));

    assertThat(history.gaps()).containsExactly("undecodable 1");
    assertThat(history.attempts()).isEqualTo(1597);
  }

  @Test
  void aFlushThatIsWrittenAgainAfterARestartCountsOnce() {
    List<KeyValue> rows = new ArrayList<>(Rows.read(Rows.recorded("wrap-2")));
    rows.addAll(
        rows.stream()
            .filter(row -> Rows.inBuffer(row) && Rows.version(row) == 85_217_503)
            .map(row -> Rows.at(96_000_000, row))
            .toList());

    history.ingest("wrap-2").ingest(Rows.write(directory.resolve("repeated"), rows));

    assertThat(history.gaps()).isEmpty();
    assertThat(history.attempts()).isEqualTo(1598);
  }

  @Test
  void aRecordThatSpansARestartIsStoredWhole() {
    history.ingest(tourUpTo(FIRST_HALF));
    assertThat(
            history.number(
                "SELECT count() FROM transactions WHERE OURS AND debug_id = 'two-flush-commits'"))
        .isZero();

    history.ingest("tour-7.3");

    assertThat(history.gaps()).isEmpty();
    assertThat(history.number("SELECT count() FROM mutations WHERE OURS")).isEqualTo(2199);
  }

  @Test
  void aRecordWhoseHeadIsTrimmedDuringARestartIsReported() {
    history.ingest(tourUpTo(FIRST_HALF));
    byte[] last =
        Rows.read(tourUpTo(FIRST_HALF)).stream()
            .filter(Rows::inBuffer)
            .reduce((a, b) -> b)
            .orElseThrow()
            .getKey();

    history.ingest(
        Rows.filter(
            Rows.recorded("tour-7.3"),
            directory.resolve("trimmed"),
            row -> Arrays.compareUnsigned(row.getKey(), last) >= 0));

    assertThat(history.gaps()).containsExactly("incomplete 1");
    assertThat(history.attempts()).isEqualTo(43);
  }

  @Test
  void anOutageThatBeganOnAnEmptyBufferShowsItsLossAndEstimatesIt() {
    history.ingest(steady("empty", 1, 0, 0, 100)).ingest(steady("full", 1, 500, 700, 700));

    assertThat(
            history.row(
                "SELECT reason, toUInt32(from_time) - %d, toUInt32(to_time) - %d FROM history_gaps WHERE OURS"
                    .formatted(ORIGIN, ORIGIN)))
        .isEqualTo("trimmed 90 501");
    assertThat(history.number("SELECT estimated_records FROM history_gaps WHERE OURS"))
        .isBetween(3800.0, 4200.0);
  }

  @Test
  void aGapsEstimateDoesNotDependOnTheSizeOfRecords() {
    Path grown = directory.resolve("grown");
    try (CaptureBuilder capture = new CaptureBuilder(grown, ORIGIN, 1)) {
      capture.settings(1, 1, 1000);
      for (long second = 122; second < 182; second++) {
        byte[] value = new byte[second < 150 ? 10 : 30_000];
        RecordBuilder record =
            capture.attempt(second * SECOND - 1).mutate(RecordBuilder.SET, new byte[] {1}, value);
        capture.flush(second * SECOND, Collections.nCopies(7, record.commit(second * SECOND)));
      }
    }

    history.ingest(steady("empty", 1, 0, 0, 100)).ingest(grown, Map.of());

    assertThat(history.number("SELECT estimated_records FROM history_gaps WHERE OURS"))
        .isBetween(0.9 * 7 * 22, 1.1 * 7 * 22);
  }

  @Test
  void raisingTheLimitAfterwardsDoesNotHideTheLoss() {
    Path raised = directory.resolve("raised");
    try (CaptureBuilder capture = new CaptureBuilder(raised, ORIGIN, 1)) {
      capture.settings(1, 0.5, 400_000).settings(600 * SECOND, 0.5, 100_000_000);
      capture.flush(
          500 * SECOND,
          IntStream.range(0, 2500).mapToObj(i -> capture.attempt(499 * SECOND).get("/a")).toList());
    }

    assertThat(history.ingest(steady("empty", 1, 0, 0, 100)).ingest(raised).gaps())
        .containsExactly("trimmed about");
  }

  @Test
  void anOlderCaptureOfADatabaseWithNoIdAddsNothing() {
    List<Path> captures =
        List.of("release-2", "release-1").stream()
            .map(
                name ->
                    Rows.write(
                        directory.resolve(name),
                        Rows.read(Rows.recorded(name)).stream()
                            .filter(row -> row.getKey()[1] != 'c')
                            .toList()))
            .toList();

    history.ingest(captures.get(0)).ingest(captures.get(1)).ingest(captures.get(0));

    assertThat(history.gaps()).isEmpty();
    assertThat(history.attempts()).isEqualTo(16056);
  }

  @Test
  void aRecordThatACaptureLongAfterStillLacksIsReported() {
    Path file = directory.resolve("cut");
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1)) {
      capture
          .chunk(Rows.chunks(SECOND, "a".repeat(16), "", new byte[150_000]).get(0))
          .until(60 * SECOND);
    }

    assertThat(history.ingest(file).gaps()).containsExactly("incomplete 1");
  }

  @Test
  void anIdleClusterRaisesNoAlarm() {
    history.ingest(steady("before", 1, 10, 50, 50)).ingest(steady("idle", 1, 10, 50, 9000));

    assertThat(history.gaps()).isEmpty();
    assertThat(history.attempts()).isEqualTo(400);
  }

  @Test
  void carriesOnInASwappedClusterAndDoesNotReadTheOldOneTwice() {
    Path first = steady("first", 1, 10, 50, 50);
    history.ingest(first).ingest(steady("second", 2, 300, 320, 320));
    assertThat(history.gaps()).containsExactly("replaced about");
    assertThat(history.attempts()).isEqualTo(600);

    history.ingest(first);

    assertThat(history.gaps()).containsExactly("replaced about", "replaced about");
    assertThat(history.attempts()).isEqualTo(600);
  }

  @Test
  void aClientWithAWrongClockIsSetRight() {
    Path file = directory.resolve("clocks");
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1)) {
      capture.flush(
          20 * SECOND,
          List.of(-1e18, 0.0, 4e9, 1e300, ORIGIN + 3500.0, ORIGIN + 15.0).stream()
              .map(clock -> new RecordBuilder(clock).getVersion(15 * SECOND).get("/a"))
              .toList());
    }

    history.ingest(file, Map.of());

    assertThat(
            history.rows(
                "SELECT toUInt32(event_time) - %d, countIf(clock_corrected), count() FROM transactions WHERE OURS GROUP BY 1"
                    .formatted(ORIGIN)))
        .containsExactly("15 5 6");
  }

  /** The time keeper is left out, since the capture's version is the newest that it mentions. */
  private Path tourUpTo(long version) {
    return Rows.write(
        directory.resolve("early"),
        Rows.read(Rows.recorded("tour-7.3")).stream()
            .filter(row -> Rows.inBuffer(row) ? Rows.version(row) <= version : row.getKey()[1] != 2)
            .toList());
  }

  /** A buffer of 400 kB with 100 records for every 10 s between two seconds. */
  private Path steady(String name, long database, int from, int to, int now) {
    Path file = directory.resolve(name);
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1000 * database + from)) {
      capture.databaseId(database).settings(1, 0.5, 400_000).until(now * SECOND);
      for (long version = from * SECOND; version < to * SECOND; version += 10 * SECOND) {
        long read = version - SECOND;
        capture.flush(
            version,
            IntStream.range(0, 100).mapToObj(i -> capture.attempt(read).get("/a/" + i)).toList());
      }
    }
    return file;
  }
}
