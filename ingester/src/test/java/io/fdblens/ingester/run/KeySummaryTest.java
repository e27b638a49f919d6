package io.fdblens.ingester.run;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeySummaryTest {
  /** A whole hour. */
  private static final long ORIGIN = 1_700_002_800;

  private final History history = new History();
  private final Random random = new Random(1);
  @TempDir Path directory;

  /** Ingests so many attempts in each 10 s from each start. The function gets their number. */
  private void ingest(
      int perFlush,
      int flushes,
      BiFunction<RecordBuilder, Integer, RecordBuilder> work,
      int... starts) {
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1)) {
      capture.settings(1, 0.1, 1_000_000_000);
      for (int start : starts) {
        for (int flush = 0; flush < flushes; flush++) {
          long from = (start + 10L * flush) * VERSIONS_PER_SECOND + 2;
          long spacing = 9 * VERSIONS_PER_SECOND / perFlush;
          capture.flush(
              from + 10 * VERSIONS_PER_SECOND,
              IntStream.range(0, perFlush)
                  .mapToObj(i -> work.apply(capture.attempt(from + i * spacing), i))
                  .toList());
        }
      }
    }
    history.ingest(file);
  }

  private double share(String kind, String key, long from, long to) {
    return history.number(
        """
        SELECT count_share FROM hot_keys(cluster = {cluster:String}, since = %d, until = %d, filters = map(), kind = '%s', top = 1)
        WHERE key_text = '%s'
        """
            .formatted(ORIGIN + from, ORIGIN + to, kind, key));
  }

  private RecordBuilder readManyAndSometimesWrite(RecordBuilder attempt, int number) {
    for (int i = 0; i < 10; i++) {
      attempt.get("/items/" + random.nextInt(1_000_000));
    }
    String written = number % 40 == 0 ? "/counter" : "/orders/" + random.nextInt(1_000_000);
    return number % 10 == 0 ? attempt.set(written).commit(1) : attempt;
  }

  @Test
  void aKeyWithAQuarterOfFewWritesIsHotInAnyWindowAndIsNotNew() {
    ingest(200, 30, this::readManyAndSometimesWrite, 0, 3600);

    for (int from : new int[] {3800, 3600, 0, -86_400, -30 * 86_400}) {
      assertThat(share("write", "/counter", from, 3900)).isCloseTo(0.25, within(0.001));
    }
    assertThat(history.rows("SELECT * FROM new_hot_keys(at = " + (ORIGIN + 3960) + ") WHERE OURS"))
        .isEmpty();
  }

  @Test
  void denseTrafficKeepsExactTotalsAndItsHotKeyInFewRows() {
    ingest(4000, 3, this::readManyAndSometimesWrite, 0);

    assertThat(
            history.number("SELECT avg(keys_summarised) FROM attempts WHERE OURS AND shape != 0"))
        .isGreaterThan(0.5);
    assertThat(share("write", "/counter", 0, 30)).isCloseTo(0.25, within(0.001));
    assertThat(
            history.row(
                "SELECT sum(sampled) FROM key_buckets(cluster = {cluster:String}, since = %d, until = %d) WHERE kind = 'read'"
                    .formatted(ORIGIN, ORIGIN + 30)))
        .isEqualTo("120000");
    assertThat(history.number("SELECT count() FROM key_summary WHERE OURS")).isLessThan(3000);
  }

  @Test
  void thousandsOfTenantsDoNotMultiplyTheRows() {
    Path file = directory.resolve("tenants");
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, 1)) {
      capture.settings(1, 0.1, 1_000_000_000);
      for (int flush = 1; flush <= 20; flush++) {
        long version = 10L * flush * VERSIONS_PER_SECOND;
        capture.flush(
            version,
            IntStream.range(0, 1000)
                .map(i -> random.nextInt(3000))
                .mapToObj(
                    tenant ->
                        new RecordBuilder(capture.time(version - 1000))
                            .tenant("customer-" + tenant, tenant)
                            .getVersion(version - 1000)
                            .get("/items/" + random.nextInt(1000)))
                .toList());
      }
    }

    history.ingest(file);

    assertThat(history.row("SELECT count() < 1000, sum(sampled) FROM key_summary WHERE OURS"))
        .isEqualTo("1 20000");
  }
}
