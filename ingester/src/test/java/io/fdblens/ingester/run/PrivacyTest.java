package io.fdblens.ingester.run;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.export.CaptureExport;
import io.fdblens.ingester.export.CaptureExport.Privacy;
import io.fdblens.ingester.forget.HistoryEraser;
import io.fdblens.ingester.forget.PrefixToErase;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each flush has 102 attempts. Alice is hot and contended, and every private id starts "priv". */
class PrivacyTest {
  private static final String ALICE = "/users/privalice@example.com/";
  private static final int PER_FLUSH = 102;
  private static final Map<String, ?> MASKED =
      Map.of(
          "captureMutationValues",
          true,
          "prefixes",
          List.of(
              Map.of("bytes", "/users/", "mask", true),
              Map.of("directory", "customers", "mask", true)));

  private final History history = new History();
  @TempDir Path directory;

  private Path flushes(int count) {
    Path file = directory.resolve("flushes-" + count);
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture
          .directory("customers", "\\x15\\x01")
          .directory("customers/privacme", "\\x15\\x02")
          .settings(1, 0.5, 100_000_000);
      for (int flush = 1; flush <= count; flush++) {
        long version = (10 * flush - 1) * VERSIONS_PER_SECOND;
        List<RecordBuilder> records = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
          String user = "/users/privuser" + (50 * flush + i) + "/";
          records.add(capture.attempt(version).get(user + "cart").get(ALICE + "profile"));
          records.add(
              capture
                  .attempt(version)
                  .get(user + "profile")
                  .get(Tuple.from(2, "privorder" + i).pack(), 1, 0.001)
                  .set(user + "profile")
                  .commit(version + 10));
        }
        records.add(capture.attempt(version).set(ALICE + "cart").commit(version + 100));
        records.add(
            capture
                .attempt(version)
                .getRange(ALICE, "/users/privalice@example.com0")
                .set("/orders/1")
                .failCommit(1020));
        capture.flush(version + VERSIONS_PER_SECOND, records);
      }
    }
    return file;
  }

  private static void assertMaskedAndStillUseful(History masked) {
    String window = "cluster = {cluster:String}, since = 0, until = 2000000000, filters = map()";
    assertThat(
            masked.row(
                "SELECT key_text, sampled FROM hot_keys(" + window + ", kind = 'read', top = 1)"))
        .matches("/users/~\\d{15}/profile 250");
    assertThat(
            masked.row(
                "SELECT count(), countIf(NOT inferred), uniq(key_text) FROM conflicts WHERE OURS"))
        .isEqualTo("5 5 1");
    assertThat(
            masked.rows(
                "SELECT DISTINCT key_prefix FROM operations WHERE OURS AND op_type = 'get'"))
        .containsExactlyInAnyOrder("/users/", "customers");
  }

  @Test
  void noTableHoldsAMaskedIdOrItsValuesAndHotKeysAndBlameStillWork() {
    History plain = new History().ingest(flushes(5));

    history.ingest(flushes(2), MASKED).ingest(flushes(5), MASKED);

    assertThat(plain.rowsWith("priv")).isGreaterThan(5 * PER_FLUSH);
    assertThat(history.rowsWith("priv")).isZero();
    assertThat(
            history.rows(
                "SELECT DISTINCT key FROM mutations WHERE OURS AND position(value, 'SECRET') > 0"))
        .containsExactly("/orders/1");
    assertMaskedAndStillUseful(history);
  }

  @Test
  void aMaskedCaptureHoldsNoIdAndReadsAsWell() {
    Path copy = directory.resolve("copy");
    try (CaptureFile source = new CaptureFile(flushes(5))) {
      CaptureExport.save(
          source, copy, new Privacy(true, Specs.config(MASKED), "secret"), share -> {});
    }

    assertThat(
            Rows.read(copy).stream()
                .map(
                    row ->
                        new String(row.getKey(), ISO_8859_1)
                            + new String(row.getValue(), ISO_8859_1))
                .collect(Collectors.joining()))
        .doesNotContain("priv");
    history.ingest(copy, Map.of("prefixes", List.of("/users/", Map.of("directory", "customers"))));
    assertThat(history.attempts()).isEqualTo(5 * PER_FLUSH);
    assertMaskedAndStillUseful(history);
  }

  @Test
  void nothingTakenFromAKeyOutlivesTheRetention() {
    history.ingest(
        flushes(2), Map.of("retention", Map.of("operations", 1, "mutations", 1, "rollups", 1)));
    assertThat(history.rowsWith("privalice")).isPositive();
    long later = Instant.now().plus(Duration.ofHours(26)).getEpochSecond();

    for (String table : List.of("attempts", "summaries")) {
      history.rows("DELETE FROM %s WHERE OURS AND expires <= %d".formatted(table, later));
    }

    assertThat(history.rowsWith("priv") + history.rowsWith("users")).isZero();
  }

  private HistoryEraser erasure(History of, String prefix) {
    return new HistoryEraser(
        of.endpoint,
        Topology.SINGLE,
        of.cluster,
        prefix.isEmpty() ? null : new PrefixToErase(Bytes.parse(prefix)));
  }

  private void awaitAttempts(int attempts) {
    await()
        .atMost(Duration.ofSeconds(90))
        .ignoreExceptions()
        .until(
            () ->
                history.number("SELECT sum(sampled) FROM shape_summary WHERE OURS AND step = 3600")
                        == attempts
                    && history.rows("SELECT state FROM heartbeats WHERE OURS").contains("RUNNING"));
  }

  private void assertSound() {
    assertThat(history.notices()).noneMatch(notice -> notice.startsWith("error"));
    assertThat(
            history.rows(
                "SELECT DISTINCT key_pattern FROM operations WHERE OURS AND op_type = 'get'"))
        .doesNotContain("");
  }

  @Test
  void forgetsTheKeysUnderAPrefixWhileTheIngesterGoesOn() {
    History neighbour = new History().ingest(flushes(1));
    try (MovingBuffer buffer = new MovingBuffer(flushes(3));
        HistoryEraser erasure = erasure(history, ALICE)) {
      Ingester ingester = history.start("only", buffer, Map.of("captureMutationValues", true));
      awaitAttempts(3 * PER_FLUSH);
      assertThat(erasure.find().attempts()).isEqualTo(3 * 52);

      erasure.erase();

      assertThat(history.rowsWith("privalice")).isZero();
      assertThat(history.rowsWith("privuser")).isPositive();
      assertThat(neighbour.rowsWith("privalice")).isPositive();
      assertThat(
              history.number(
                  "SELECT count() FROM system.mutations WHERE position(command, 'privalice') > 0"))
          .isZero();

      buffer.become(flushes(5));
      awaitAttempts(5 * PER_FLUSH);
      ingester.stop();
      assertThat(erasure.find().attempts()).isEqualTo(2 * 52);
    }
    assertThat(history.gaps()).isEmpty();
    assertSound();
  }

  @Test
  void refusesToForgetADirectoryOrATupleAsReportsPrintIt() {
    history.ingest(flushes(1));

    for (String printed :
        List.of("customers", "customers/privacme", "customers/privacme (\"privorder1\")", "(2)")) {
      try (HistoryEraser erasure = erasure(history, printed)) {
        assertThatThrownBy(erasure::findOrRefuse).hasMessageContaining("as fdbcli writes them");
      }
    }
    try (HistoryEraser bytes = erasure(history, "\\x15\\x02");
        HistoryEraser absent = erasure(history, "/users/nobody")) {
      assertThat(bytes.findOrRefuse().attempts()).isEqualTo(50);
      assertThat(absent.findOrRefuse().isEmpty()).isTrue();
    }
  }

  @Test
  void forgetsAllHistoryAndTheIngesterDoesNotReadItAgain() {
    try (MovingBuffer buffer = new MovingBuffer(flushes(3));
        HistoryEraser erasure = erasure(history, "")) {
      Ingester ingester = history.start("only", buffer, Map.of());
      awaitAttempts(3 * PER_FLUSH);

      erasure.erase();

      assertThat(history.rowsWith("priv")).isZero();
      buffer.become(flushes(5));
      awaitAttempts(2 * PER_FLUSH);
      ingester.stop();
      assertThat(history.attempts()).isEqualTo(2 * PER_FLUSH);
      assertThat(history.gaps()).containsExactly("forgotten about");
      assertSound();

      erasure.erase();
    }
    assertThat(history.rowsWith("")).isZero();
    assertThat(history.ingest(flushes(5)).attempts()).isEqualTo(5 * PER_FLUSH);
  }
}
