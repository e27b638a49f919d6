package io.fdblens.ingester.mask;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Shorts;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.Encoder;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.label.ScanJoiner;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MasksTest {
  private static final Map<String, ?> SPEC =
      Map.of(
          "prefixes",
          List.of(
              Map.of("bytes", "/users", "mask", true),
              "/users/admin/",
              Map.of("tuple", List.of("mail"), "mask", true),
              Map.of("bytes", "A", "mask", true),
              Map.of("directory", "customers", "mask", true)),
          "patterns",
          List.of(
              Map.of("key", "A{inode:u16be}D{name:rest}"),
              Map.of("key", "/users/{user}/devices/{device}")));

  private final Masks masks = new Masks(Specs.config(SPEC), "secret", List.of());

  private static Attempt decode(RecordBuilder record) {
    try {
      return Decoder.decode(Bytes.of(record.build()));
    } catch (UndecodableException e) {
      throw new AssertionError(e);
    }
  }

  private static Attempt get(byte[] key) {
    return decode(new RecordBuilder(1e9).get(key, 1, 0.001));
  }

  private Bytes masked(byte[] key) {
    return masks.mask(get(key)).events().get(0).key();
  }

  /** Each hash reads #. */
  private String text(String key) {
    return masked(Bytes.parse(key).toArray()).toString().replaceAll("~\\d{15}", "#");
  }

  private void learn(int keys, IntFunction<String> key) {
    masks.learn(IntStream.range(0, keys).mapToObj(i -> get(key.apply(i).getBytes(UTF_8))).toList());
  }

  private static String word(int number) {
    return "name" + (char) ('a' + number % 26) + (char) ('a' + number / 26);
  }

  @Test
  void hashesEveryPartThatTheConfigurationDoesNotSpellOut() {
    assertThat(text("/users/alice/profile")).isEqualTo("/users/#/#");
    assertThat(text("/users/admin/alice")).isEqualTo("/users/admin/#");
    assertThat(text("/users/alice/devices/phone")).isEqualTo("/users/#/devices/#");
    assertThat(text("\\x02mail\\x00\\x02alice\\x00\\x15\\x07"))
        .isEqualTo("\\x02mail\\x00\\x02#\\x00\\x02#\\x00");
    assertThat(text("/orders/alice")).isEqualTo("/orders/alice");
  }

  @Test
  void anotherSecretGivesOtherHashes() {
    Attempt attempt = get("/users/alice".getBytes(UTF_8));

    assertThat(new Masks(Specs.config(SPEC), "secret", List.of()).mask(attempt))
        .isEqualTo(masks.mask(attempt))
        .isNotEqualTo(new Masks(Specs.config(SPEC), "other", List.of()).mask(attempt));
  }

  @Test
  void aWordThatFollowsManyIdsStaysReadableAlsoAfterARestart() {
    learn(100, i -> "/users/" + i / 2 + (i % 2 == 0 ? "/profile" : "/team/red"));

    assertThat(text("/users/alice/profile")).isEqualTo("/users/#/profile");
    assertThat(text("/users/alice/team/red")).isEqualTo("/users/#/team/#");
    assertThat(text("/users/profile")).isEqualTo("/users/#");
    Attempt attempt = get("/users/alice/profile".getBytes(UTF_8));
    assertThat(new Masks(Specs.config(SPEC), "secret", masks.fieldNames()).mask(attempt))
        .isEqualTo(masks.mask(attempt));
  }

  @Test
  void aPopularIdAfterAnIdIsNoName() {
    learn(100, i -> "/users/" + i + "/" + (i % 4 == 0 ? word(i) : "celebrity"));
    assertThat(text("/users/1/celebrity")).isEqualTo("/users/#/#");

    learn(25 * 25, i -> "/users/admin/" + word(i / 25) + "/" + word(i % 25));
    assertThat(text("/users/admin/x/" + word(3))).isEqualTo("/users/admin/#/#");
  }

  @Test
  void masksSubdirectoriesTheirNamesAndKeysOfDirectoriesNotSeenYet() {
    List<Directory> plain = new ArrayList<>();
    plain.add(new Directory(Bytes.parse("\\x15\\x01"), ImmutableList.of("public"), false));
    for (int i = 2; i < 40; i++) {
      plain.add(
          new Directory(
              Bytes.of(Tuple.from(i).pack()),
              ImmutableList.of("customers", word(i), "orders"),
              false));
    }

    assertThat(masks.setDirectories(null, plain))
        .map(directory -> String.join("/", directory.path()).replaceAll("~\\d{15}", "#"))
        .containsOnly("public", "customers/#/orders");
    assertThat(text("\\x15\\x01\\x02alice\\x00")).contains("alice");
    assertThat(text("\\x15\\x02\\x02alice\\x00")).isEqualTo("\\x15\\x02\\x02#\\x00");
    assertThat(text("\\x16\\x01\\x02\\x02alice\\x00")).isEqualTo("\\x16\\x01\\x02\\x02#\\x00");
    assertThat(text("\\xfe\\x01\\x15\\x02\\x00\\x14\\x02acme\\x00")).doesNotContain("acme");
  }

  @Test
  void masksACommitInATenantAndEncodesItAgain() throws UndecodableException {
    Attempt attempt =
        decode(
            new RecordBuilder(1e9)
                .tenant("acme", 7)
                .getVersion(5)
                .get("/users/alice")
                .set("/users/alice")
                .clear("/users/alice/", "/users/alice0")
                .set("/orders/1")
                .commit(9));

    Attempt masked = masks.mask(attempt);
    byte[] record = Encoder.encode(masked);

    assertThat(Bytes.of(record).latin1()).doesNotContain("alice").containsOnlyOnce("SECRET-");
    assertThat(Decoder.decode(Bytes.of(record))).isEqualTo(masked);
    Event commit = masked.events().get(2);
    assertThat(ApplicationKeys.of(commit, commit.commit()).mutations())
        .map(Mutation::key)
        .contains(masked.events().get(1).key());
  }

  @Test
  void theFetchesOfAScanStayOneScan() {
    RecordBuilder record = new RecordBuilder(1e9);
    for (String from : List.of("/users/", "/users/b", "/users/c", "/users/d")) {
      record.getRange(from.getBytes(UTF_8), "/users0".getBytes(UTF_8), 80_000, 0.001);
    }

    List<Event> fetches = masks.mask(decode(record)).events();

    ScanJoiner scans = new ScanJoiner();
    assertThat(IntStream.range(0, 4).map(i -> scans.firstFetch(fetches.get(i), i))).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "tuple", "binary"})
  void keysStayDistinctAndRangesKeepTheirKeys(String layout) {
    Random random = new Random(layout.hashCode());
    List<byte[]> keys = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      keys.add(join(start(layout, i / 20), rest(layout, word(i % 20))));
    }
    assertThat(keys.stream().map(this::masked))
        .doesNotHaveDuplicates()
        .allMatch(key -> !key.latin1().contains("name"));

    for (int i = 0; i < 300; i++) {
      byte[] start = start(layout, random.nextInt(20));
      List<Bytes> two =
          random.ints(2, 0, 400).mapToObj(n -> Bytes.of(keys.get(n))).sorted().toList();
      byte[][] range =
          switch (i % 4) {
            case 0 -> new byte[][] {start, strinc(start)};
            case 1 -> new byte[][] {join(start, new byte[1]), join(start, new byte[] {-1})};
            case 2 -> new byte[][] {two.get(0).toArray(), join(two.get(1).toArray(), new byte[1])};
            default -> new byte[][] {two.get(0).toArray(), {-1}};
          };
      Event read =
          masks
              .mask(decode(new RecordBuilder(1e9).getRange(range[0], range[1], 1, 0.001)))
              .events()
              .get(0);

      assertThat(read.key().latin1() + read.end().latin1()).doesNotContain("name");
      for (byte[] key : keys.subList(i, i + 100)) {
        boolean held = holds(Bytes.of(range[0]), Bytes.of(range[1]), Bytes.of(key));
        if (held || i % 4 < 2) {
          assertThat(holds(read.key(), read.end(), masked(key)))
              .as("%s in %s .. %s", Bytes.of(key), Bytes.of(range[0]), Bytes.of(range[1]))
              .isEqualTo(held);
        }
      }
    }
  }

  private static byte[] start(String layout, int id) {
    return switch (layout) {
      case "text" -> ("/users/name" + id + "/").getBytes(UTF_8);
      case "tuple" -> Tuple.from("mail", id * 100).pack();
      default -> join("A".getBytes(UTF_8), Shorts.toByteArray((short) id), "D".getBytes(UTF_8));
    };
  }

  private static byte[] rest(String layout, String name) {
    return layout.equals("tuple") ? Tuple.from(name).pack() : name.getBytes(UTF_8);
  }

  private static boolean holds(Bytes begin, Bytes end, Bytes key) {
    return begin.compareTo(key) <= 0 && key.compareTo(end) < 0;
  }
}
