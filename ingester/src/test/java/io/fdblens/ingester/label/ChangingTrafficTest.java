package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.ImmutableList;
import io.fdblens.ingester.label.Labelling.Input;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names follow what is busy now, whatever came before. */
class ChangingTrafficTest {
  private final Labelling labelling = Labelling.withoutDirectories();
  private final Random random = new Random(3);

  @Test
  void eachOfManyDirectoriesKeyedByAStringIsOnePattern() {
    List<Directory> tables =
        IntStream.range(0, 25).mapToObj(i -> directory(i, "app", word(6))).toList();

    labelling
        .directories(tables)
        .feed(Stream.generate(() -> read(tables.get(random.nextInt(25)), word(9))).limit(10_000));

    assertThat(labelling.patterns())
        .containsExactlyInAnyOrderElementsOf(
            tables.stream().map(table -> "app/" + table.path().get(1) + " (?)").toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void strayKeysDoNotRenameBusyOnes(boolean restarts) {
    labelling.read(2000, i -> (i % 2 == 0 ? "/users/" : "/orders/") + i);
    if (restarts) {
      labelling.restart();
    }

    labelling.read(300, i -> "/" + word(7) + "/1").read(500, i -> "/carts/" + i);

    assertThat(labelling.patterns()).containsExactly("/users/?", "/orders/?", "/?/?", "/carts/?");
  }

  @Test
  void configuredPrefixesHoldInPatternsAndShapesHoweverQuietTheyAre() {
    Labelling configured = new Labelling("/users", "\\x15\\x07\\x15\\x01", "\\x15\\x07\\x15\\x02");

    configured.read(1, i -> "/users/1").read(300, i -> "/" + word(7) + "/1");
    configured.read(2, i -> "\\x15\\x07\\x15\\x0" + (i + 1) + "\\x15\\x09");

    assertThat(configured.shapes())
        .containsExactly("get /users/?", "get /?/?", "get (7, 1, ?)", "get (7, 2, ?)");
  }

  @Test
  void optionalFieldsMakeOneShapeAndLeaveRoomForOthers() {
    List<String> fields = Stream.generate(() -> word(6)).limit(12).toList();

    labelling.feed(
        IntStream.range(0, 4000)
            .mapToObj(
                id -> {
                  RecordBuilder update =
                      attempt().set("/profile/" + id + "/" + fields.get(id % 12));
                  fields.stream()
                      .filter(field -> random.nextBoolean())
                      .forEach(field -> update.set("/profile/" + id + "/" + field));
                  return update.commit(9);
                }));
    labelling.read(100, i -> "/users/" + i);

    assertThat(labelling.shapes()).containsExactly("set /profile/?/*", "get /users/?");
    assertThat(labelling.patterns()).hasSize(13);
  }

  @Test
  void aNewApplicationIsNamedAfterTreesOfWordsHaveFilledThePatterns() {
    for (int tree = 0; tree < 12; tree++) {
      List<String> starts =
          Stream.generate(() -> "/" + word(8) + "/" + word(8) + "/" + word(8)).limit(200).toList();
      labelling.read(6000, i -> starts.get(i % 200) + "/" + word(6) + "/" + word(6) + "/1");
    }
    labelling.rows.clear();

    labelling.read(500, i -> "/newapp/" + i);

    assertThat(labelling.shapes()).containsExactly("get /newapp/?");
  }

  @Test
  void aNewShapeIsNamedAfterOthersHaveFilledTheTable() {
    List<String> tables = Stream.generate(() -> word(7)).limit(150).toList();
    labelling.feed(
        IntStream.range(0, 3 * ShapeTable.MAX_SHAPES)
            .mapToObj(
                i ->
                    attempt()
                        .get("/" + tables.get(random.nextInt(150)) + "/" + i)
                        .set("/" + tables.get(random.nextInt(150)) + "/" + i)
                        .commit(9)));
    assertThat(labelling.shapes()).contains("(other)");
    labelling.rows.clear();

    labelling.read(500, i -> "/newapp/" + i);

    assertThat(labelling.rows.subList(20, 500)).map(labelling::shape).containsOnly("get /newapp/?");
  }

  @Test
  void thousandsOfCustomersShareTheirPatternsAndANewBusyOneIsNamed() {
    List<Directory> all = new ArrayList<>();
    for (int customer = 0; customer <= 10_000; customer++) {
      String name = customer == 10_000 ? "newcomer" : word(8);
      for (String table : List.of("users", "orders", "idx", "carts")) {
        all.add(directory(all.size(), "tenants", name, table));
      }
    }
    labelling.directories(all).feed(all.stream().limit(40_000).map(table -> read(table, 7)));
    assertThat(labelling.shapes())
        .containsExactlyInAnyOrder(
            "get tenants/?/users (?)",
            "get tenants/?/orders (?)",
            "get tenants/?/idx (?)",
            "get tenants/?/carts (?)");
    assertThat(labelling.prefixes()).contains("(other)");
    labelling.rows.clear();

    labelling.feed(IntStream.range(0, 3000).mapToObj(i -> read(all.get(40_000), i)));

    assertThat(labelling.shapes()).containsExactly("get tenants/?/users (?)");
    assertThat(labelling.labels().skip(20).map(StoredName::prefix))
        .containsOnly("tenants/newcomer/users");
  }

  @Test
  void aCustomerInTheKeyIsThePrefixAndStaysAnIdWhileItAloneIsActive() {
    List<String> customers = List.of("acme", "globex", "initech");
    labelling.read(
        900, i -> "/" + customers.get(i % 3) + (i % 2 == 0 ? "/users/" : "/orders/") + i);
    labelling.restart();

    labelling.read(900, i -> "/acme/users/" + i);

    assertThat(labelling.patterns()).containsExactly("/?/users/?", "/?/orders/?");
    assertThat(labelling.prefixes()).containsExactly("/acme", "/globex", "/initech");
  }

  @Test
  void newTrafficBehindAnIdIsNamedWithinAMinuteOnAQuietOldCluster() {
    labelling.read(20_000, i -> i % 10 == 0 ? "/" + word(7) + "/1" : "/users/" + i);
    List<Input> mixed =
        IntStream.range(0, 3000)
            .mapToObj(i -> Input.of(attempt().get((i % 4 == 0 ? "/carts/" : "/users/") + i)))
            .toList();

    labelling.feed(mixed, 100);

    assertThat(labelling.pattern("/carts/1")).isEqualTo("/carts/?");
  }

  private static Directory directory(int number, String... path) {
    return new Directory(
        Bytes.of(Tuple.from(70_000 + number).pack()), ImmutableList.copyOf(path), false);
  }

  private static RecordBuilder read(Directory directory, Object id) {
    return attempt().get(Tuple.from(id).pack(directory.prefix().toArray()), 0, 0);
  }

  private String word(int length) {
    return RandomSchema.word(random, length);
  }
}
