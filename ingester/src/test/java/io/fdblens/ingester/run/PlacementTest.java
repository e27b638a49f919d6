package io.fdblens.ingester.run;

import static io.fdblens.core.keys.KeyText.parse;
import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.export.CaptureExport;
import io.fdblens.ingester.export.CaptureExport.Privacy;
import io.fdblens.ingester.forget.HistoryEraser;
import io.fdblens.ingester.forget.PrefixToErase;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.placement.PlacementRecorder;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Made-up clusters, in which server N has the address sN. */
class PlacementTest {
  private static final long ORIGIN = 1_700_000_100;
  private static final String ALL = window(0, 900) + ", filters = map()";
  private static final String TENANT = "\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x07";
  private static final Map<String, ?> MASKED =
      Map.of(
          "prefixes",
          List.of(
              Map.of("bytes", "/users/", "mask", true),
              Map.of("bytes", "/users/admins/"),
              Map.of("bytes", "/keys/", "mask", true)));

  private final History history = new History();
  private final Random random = new Random(1);
  @TempDir Path directory;
  private int captures;

  private static String window(long from, long to) {
    return "cluster = {cluster:String}, since = %d, until = %d"
        .formatted(ORIGIN + from, ORIGIN + to);
  }

  private Path capture(Consumer<CaptureBuilder> play) {
    Path file = directory.resolve("capture-" + ++captures);
    try (CaptureBuilder capture = new CaptureBuilder(file, ORIGIN, captures)) {
      capture.settings(1, 0.01, 1_000_000_000);
      for (int server = 1; server <= 6; server++) {
        capture.server(server, "s" + server);
      }
      play.accept(capture);
    }
    return file;
  }

  @Test
  void everyAccessIsOnTheServerThatHeldItsKeyThenThroughMovesSplitsAndMerges() {
    NavigableMap<String, Integer> map = new TreeMap<>(Map.of("", 1));
    List<List<String>> expected = new ArrayList<>();
    for (int round = 0; round < 4; round++) {
      for (int change = 0; change < (round == 0 ? 40 : 8); change++) {
        String key = "k%02d".formatted(random.nextInt(100));
        switch (round == 0 ? 0 : random.nextInt(3)) {
          case 0 -> map.put(key, 1 + random.nextInt(6));
          case 1 -> map.put(map.floorKey(key), 1 + random.nextInt(6));
          default -> map.subMap(key, key.substring(0, 2) + "~").clear();
        }
      }
      long version = (100 * round + 90) * VERSIONS_PER_SECOND;
      List<String> places = new ArrayList<>();
      expected.add(places);
      history.ingest(
          capture(
              capture -> {
                map.forEach((key, server) -> capture.shard(parse(key), server));
                RecordBuilder attempt = capture.attempt(version);
                for (int i = 0; i < 100; i++) {
                  String key = "k%02d".formatted(i);
                  attempt.get(key);
                  places.add(
                      "%s [%d] %s"
                          .formatted(key, map.floorEntry(key).getValue(), map.floorKey(key)));
                }
                capture.flush(version + VERSIONS_PER_SECOND, List.of(attempt));
              }));
    }

    String query =
        "SELECT key, servers, shard_begin FROM shard_accesses(%s, filters = map()) ORDER BY bucket, key";
    assertThat(history.rows(query.formatted(window(0, 900))))
        .isEqualTo(expected.stream().flatMap(List::stream).toList());
    assertThat(history.rows(query.formatted(window(183, 197)))).isEqualTo(expected.get(1));
    assertThat(history.number("SELECT uniqExact(id, from_time) FROM shard_history WHERE OURS"))
        .as("only changes are stored")
        .isLessThan(41 + 3 * 16);
  }

  @Test
  void aLargeMapIsReadInStepsWithinTheBudgetAndNotAgainWhileNothingMoves() {
    Path file =
        capture(
            capture -> {
              for (int shard = 0; shard < 20_000; shard++) {
                capture.shard(parse(item(shard)), 1L + shard % 6);
              }
            });
    Spec spec = Specs.config(Map.of("readBudget", "800k"));
    List<Long> rowsAfterStep = new ArrayList<>();
    Schema.migrate(history.endpoint, Topology.SINGLE);
    try (CaptureFile source = new CaptureFile(file);
        ClickHouse clickHouse = new ClickHouse(history.endpoint)) {
      PlacementRecorder recorder =
          new PlacementRecorder(
              source,
              new Masks(spec, "", List.of()),
              clickHouse,
              history.cluster,
              spec,
              () -> ORIGIN);
      for (int step = 0; step < 30; step++) {
        recorder.step(ORIGIN + 2L * step);
        rowsAfterStep.add((long) history.number("SELECT count() FROM shard_history WHERE OURS"));
      }
    }

    // A row of the map has 56 bytes here, and a step may read an eighth of the budget.
    assertThat(rowsAfterStep.get(0)).isBetween(1700L, 1800L);
    assertThat(rowsAfterStep.subList(12, 30)).containsOnly(20_000L);
  }

  /** Every private id starts with "priv". All of /keys/ is on one server, and /users/ is not. */
  private Path withPrivateBoundaries() {
    return capture(
        capture -> {
          capture.tenant("ac\007me", 7);
          capture.shard(parse(""), 1);
          capture.shard(parse(TENANT + "/orders/5"), 2);
          capture.shard(parse(TENANT + "/users/privbob"), 3);
          capture.shard(parse("/k"), 4);
          capture.shard(parse("/keys/priv1"), 4);
          capture.shard(parse("/users/admins/privcarol"), 5);
          capture.shard(parse("/v"), 6);
          List<RecordBuilder> records = new ArrayList<>();
          for (String key : List.of("/a", "/keys/priv2", "/t", "/users/privzed", "/uv", "/w")) {
            records.add(capture.attempt(2).get(key));
          }
          for (String key : List.of("/orders/4", "/orders/5", "/users/privalice", "/z")) {
            records.add(capture.attempt(2).tenant("ac\007me", 7).get(key));
          }
          capture.flush(10, records);
        });
  }

  private static String servers(History of) {
    return String.join(
        " ", of.rows("SELECT servers FROM shard_accesses(" + ALL + ") ORDER BY tenant, key"));
  }

  @Test
  void maskedBoundariesReachNoTableOrCaptureAndTheirKeysGetNoWrongServer() {
    Path plain = withPrivateBoundaries();
    Path copy = directory.resolve("copy");
    try (CaptureFile source = new CaptureFile(plain)) {
      CaptureExport.save(
          source, copy, new Privacy(false, Specs.config(MASKED), "secret"), share -> {});
    }

    assertThat(
            Rows.read(copy).stream()
                .map(row -> new String(row.getKey(), ISO_8859_1))
                .collect(joining()))
        .doesNotContain("priv");
    for (History masked : List.of(history.ingest(plain, MASKED), new History().ingest(copy))) {
      assertThat(masked.rowsWith("priv")).isZero();
      assertThat(servers(masked)).isEqualTo("[3] [4] [4] [] [5] [6] [1] [2] [] [3]");
      assertThat(masked.rows("SELECT server FROM hot_servers(" + ALL + ", top = 3)"))
          .containsExactlyInAnyOrder("(unknown)", "s3", "s4");
    }
  }

  @Test
  void forgottenBoundariesAreNotStoredAgainAndAllExpire() {
    Path capture = withPrivateBoundaries();
    Map<String, ?> oneDay = Map.of("retention", Map.of("mutations", 1, "rollups", 1));
    history.ingest(capture, oneDay);
    assertThat(servers(history)).isEqualTo("[3] [4] [4] [5] [5] [6] [1] [2] [2] [3]");
    assertThat(history.number("SELECT max(expires) - now() FROM shard_history WHERE OURS"))
        .isBetween(86_000.0, 86_400.0);

    PrefixToErase prefix = new PrefixToErase(Bytes.parse("/users/privbob"));
    try (HistoryEraser erasure =
        new HistoryEraser(history.endpoint, Topology.SINGLE, history.cluster, prefix)) {
      assertThat(erasure.find().isEmpty()).isFalse();
      erasure.erase();
    }
    history.ingest(capture, oneDay);

    assertThat(history.rowsWith("privbob")).isZero();
    assertThat(servers(history)).isEqualTo("[3] [4] [4] [5] [5] [6] [1] [] [] []");
  }

  /** 24 shards of a thousand keys, and 20 sampled attempts a second for two minutes. */
  private List<String> hotFindings(
      int servers, int replicas, BiFunction<Integer, RecordBuilder, RecordBuilder> attempt) {
    History made =
        new History()
            .ingest(
                capture(
                    capture -> {
                      for (int shard = 0; shard < 24; shard++) {
                        long[] team = new long[replicas];
                        for (int i = 0; i < replicas; i++) {
                          team[i] = 1L + (shard + i) % servers;
                        }
                        capture.shard(parse(shard == 0 ? "" : item(1000 * shard)), team);
                      }
                      for (int second = 0; second < 120; second++) {
                        long version = (second + 1) * VERSIONS_PER_SECOND;
                        List<RecordBuilder> records = new ArrayList<>();
                        for (int i = 0; i < 20; i++) {
                          records.add(attempt.apply(second, capture.attempt(version)));
                        }
                        capture.flush(version + 1000, records);
                      }
                    }));
    return made.rows(
        "SELECT finding, servers, name, toUInt32(began) - %d, evidence FROM findings(%s) WHERE finding LIKE 'Hot%%'"
            .formatted(ORIGIN, ALL));
  }

  private static String item(int number) {
    return "/items/%05d".formatted(number);
  }

  @Test
  void aHotServerIsNamedWithItsKeysItsTransactionAndItsTime() {
    List<String> findings =
        hotFindings(
            6,
            2,
            (second, attempt) ->
                second >= 59 && random.nextInt(10) < 8
                    ? attempt.debugId("export").get(item(8000 + random.nextInt(1000)))
                    : attempt.debugId("browse").get(item(random.nextInt(24_000))));

    assertThat(findings)
        .singleElement()
        .asString()
        .matches(
            "Hot server s3, s4 export 60 Its shards get 8\\d% .* 33% under an even spread.* many keys in /items/\\?, and by export.*");
  }

  @Test
  void whereEveryServerHoldsEveryShardOnlyTheKeyIsHot() {
    assertThat(hotFindings(3, 3, (second, attempt) -> attempt.get(item(7))))
        .singleElement()
        .asString()
        .startsWith("Hot key s1, s2, s3 ")
        .endsWith("It is stored on s1, s2, s3");
  }

  @Test
  void evenTrafficHasNoHotServerThoughFewAttemptsEachReadMuchOfOneShard() {
    assertThat(
            hotFindings(
                6,
                1,
                (second, attempt) -> {
                  int first = 1000 * random.nextInt(24);
                  int reads = random.nextInt(100) == 0 ? 300 : 1;
                  for (int i = 0; i < reads; i++) {
                    attempt.get(parse(item(first + random.nextInt(1000))), 10, 0.0001);
                  }
                  return attempt;
                }))
        .isEmpty();
  }
}
