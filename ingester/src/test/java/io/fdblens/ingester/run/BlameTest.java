package io.fdblens.ingester.run;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.keys.KeyText;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.TestingProxy;
import io.fdblens.testing.TestingProxy.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blame on made-up traffic, against trying every pair and across a failure. */
class BlameTest {
  private static final long SECOND = 1_000_000;

  @TempDir Path directory;

  private record Keys(String begin, String end) {
    boolean single() {
      return end.equals(begin + '\0');
    }

    boolean overlaps(Keys other) {
      return begin.compareTo(other.end) < 0 && other.begin.compareTo(end) < 0;
    }
  }

  private record Played(String name, String tenant, long version, List<Keys> ranges) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void agreesWithTryingEveryPair(int seed) {
    Random random = new Random(seed);
    List<Played> losers = plays("loser", 300, random);
    List<Played> commits = plays("commit", 20 << seed, random);
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, seed)) {
      List<RecordBuilder> records = new ArrayList<>();
      for (Played loser : losers) {
        RecordBuilder record = begin(capture, loser, loser.version());
        loser.ranges().forEach(r -> record.readConflict(bytes(r.begin()), bytes(r.end())));
        // It fails after every commit, so each one after its read version came in time.
        records.add(record.pause(1).failCommit(1020));
      }
      for (Played commit : commits) {
        RecordBuilder record = begin(capture, commit, commit.version() - 1);
        commit.ranges().forEach(r -> record.writeConflict(bytes(r.begin()), bytes(r.end())));
        records.add(record.commit(commit.version()));
      }
      capture.flush(10 * SECOND, records);
    }

    assertThat(
            new History()
                .ingest(file)
                .rows(
                    """
                    SELECT c.debug_id, replaceAll(concat(begin_key, '-', end_key), '\\0', '0'), if(inferred, 'nobody', w.debug_id)
                    FROM (SELECT * FROM conflicts WHERE OURS) AS c
                    LEFT JOIN (SELECT * FROM transactions WHERE OURS) AS w ON w.transaction_id = c.winner_id
                    """))
        .anyMatch(row -> row.endsWith("nobody"))
        .anyMatch(row -> row.contains("commit"))
        .containsExactlyInAnyOrderElementsOf(
            losers.stream().map(loser -> verdict(loser, losers, commits)).toList());
  }

  @Test
  void blamesLosersWithManyRangesOnceEachAcrossFailures() {
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      for (int flush = 0; flush < 30; flush++) {
        long version = 5 * SECOND + 10L * flush;
        RecordBuilder loser = capture.attempt(version);
        for (int i = 0; i < 10_000; i++) {
          String key = "/" + flush + "/" + i;
          loser.readConflict(bytes(key), bytes(key + '\0'));
        }
        RecordBuilder winner = capture.attempt(version).set("/" + flush + "/7").commit(version + 1);
        capture.flush(10 * SECOND + flush, List.of(loser.failCommit(1020), winner));
      }
    }
    String summary =
        """
        SELECT count(), uniqExact(transaction_id), countIf(winner_id != '' AND begin_key LIKE '%/7'),
          (SELECT sum(sampled) FROM conflict_summary WHERE OURS AND step = 10)
        FROM conflicts WHERE OURS
        """;
    History history = new History();
    // Each failure throws away the losers and writers in memory.
    AtomicInteger summaries = new AtomicInteger();
    try (TestingProxy proxy =
        new TestingProxy(
            request ->
                request.inserts("summaries") && summaries.incrementAndGet() % 5 == 0
                    ? Reply.NONE
                    : request.forward(History.url()))) {
      history.through(proxy.url()).ingest(file, Map.of("readBudget", "300k"));
    }

    assertThat(summaries).hasValueGreaterThan(10);
    assertThat(history.row(summary)).isEqualTo("30 30 30 30");
  }

  private static String verdict(Played loser, List<Played> losers, List<Played> commits) {
    Optional<Played> winner =
        besides(loser, commits)
            .filter(commit -> commit.version() > loser.version())
            .filter(commit -> loser.ranges().stream().anyMatch(read -> hits(commit, read)))
            .min(comparing(Played::version));
    Keys blamed =
        winner.isPresent()
            ? loser.ranges().stream().filter(read -> hits(winner.get(), read)).findFirst().get()
            : loser.ranges().stream()
                .min(
                    comparing((Keys read) -> -writesInto(read, besides(loser, commits)))
                        .thenComparing(Keys::single)
                        .thenComparing(
                            read ->
                                besides(loser, losers)
                                    .filter(l -> l.ranges().contains(read))
                                    .count())
                        .thenComparing(Keys::begin))
                .get();
    return "%s %s %s"
        .formatted(
            loser.name(),
            (blamed.begin() + "-" + blamed.end()).replace('\0', '0'),
            winner.map(Played::name).orElse("nobody"));
  }

  private static Stream<Played> besides(Played loser, List<Played> others) {
    return others.stream().filter(other -> other.tenant().equals(loser.tenant()));
  }

  private static boolean hits(Played commit, Keys read) {
    return commit.ranges().stream().anyMatch(read::overlaps);
  }

  private static long writesInto(Keys read, Stream<Played> commits) {
    return commits
        .flatMap(commit -> commit.ranges().stream())
        .filter(write -> read.overlaps(new Keys(write.begin(), write.begin() + '\0')))
        .count();
  }

  /** Their ranges are in key order. Commits have versions of their own, which losers may share. */
  private static List<Played> plays(String kind, int count, Random random) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              Map<String, Keys> ranges = new TreeMap<>();
              for (int left = 1 + random.nextInt(3); left > 0; left--) {
                String begin = key(random);
                String other = key(random);
                boolean wide = random.nextInt(4) == 0 && begin.compareTo(other) < 0;
                ranges.put(begin, new Keys(begin, wide ? other : begin + '\0'));
              }
              return new Played(
                  kind + i,
                  "tenant" + random.nextInt(2),
                  5 * SECOND + i * (960L / count),
                  List.copyOf(ranges.values()));
            })
        .toList();
  }

  /** From few enough that ranges often touch, and that a key may be the one just after another. */
  private static String key(Random random) {
    StringBuilder key = new StringBuilder("k");
    random.ints(random.nextInt(4), 0, 4).forEach(i -> key.append("\0abc".charAt(i)));
    return key.toString();
  }

  private static RecordBuilder begin(CaptureBuilder capture, Played play, long readVersion) {
    return new RecordBuilder(capture.time(readVersion))
        .tenant(play.tenant(), play.tenant().hashCode())
        .debugId(play.name())
        .getVersion(readVersion);
  }

  private static byte[] bytes(String key) {
    return KeyText.parse(key.replace("\0", "\\x00"));
  }
}
