package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.source.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelerTest {
  @Test
  void theLongestConfiguredPrefixWins() {
    Labelling labelling = new Labelling("/users", "/users/hot", "\\x15\\x18", "\\xff/meta");

    assertThat(labelling.prefix("/users/1")).isEqualTo("/users");
    assertThat(labelling.prefix("/users/hot/key")).isEqualTo("/users/hot");
    assertThat(labelling.prefix("/users/warm")).isEqualTo("/users");
    assertThat(labelling.prefix("\\x15\\x18\\x14")).isEqualTo("\\x15\\x18");
    assertThat(labelling.prefix("\\xff/metadataVersion")).isEqualTo("\\xff/meta");
  }

  @Test
  void otherKeysGetTheirDirectoryOrTheStartOfTheirPattern() {
    Labelling labelling = new Labelling("/users");

    assertThat(labelling.prefix("\\x15\\x18\\x14")).isEqualTo("shop/inventory");
    assertThat(labelling.prefix("\\x15\\x30\\x15\\x02\\x14")).isEqualTo("eu/customers");
    assertThat(labelling.prefix("/user")).isEqualTo("/user (unknown)");
    assertThat(labelling.prefix("/orders/001590")).isEqualTo("/orders/ (unknown)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          /users/17                         ~ '/users/'
          o'brien:17                        ~ 'o''brien:'
          users\\x02email\\x00\\x15\\x01    ~ 'users'
          \\x02jobs\\x00\\x15\\x01          ~ {tuple: ["jobs"]}
          /17/users                         ~ ``
          \\x15\\x18\\x15\\x01              ~ ``
          """)
  void anUnknownPrefixComesWithTheEntryThatWouldMatchIt(String key, String entry) {
    Labelling labelling = new Labelling();

    assertThat(labelling.name(StoredName.LABEL, labelling.get(key)).suggestion()).isEqualTo(entry);
  }

  @Test
  void aPrefixCanBeTextATupleOrADirectoryWithItsSubdirectories() {
    Labelling labelling =
        new Labelling(
            Map.of("text", "a\\b", "name", "Slash"),
            Map.of("tuple", List.of("app", 7)),
            Map.of("directory", "shop", "name", "The shop"));

    assertThat(labelling.prefix("a\\\\bc")).isEqualTo("Slash");
    assertThat(labelling.prefix("\\x02app\\x00\\x15\\x07\\x14")).isEqualTo("(\"app\", 7)");
    assertThat(labelling.prefix("\\x15\\x18\\x14")).isEqualTo("The shop");
    assertThat(labelling.pattern("\\x15\\x18\\x14")).isEqualTo("shop/inventory (?)");
  }

  @Test
  void aTenantsKeysDoNotGetTheNamesOfTheRootsDirectories() {
    Labelling labelling = new Labelling();
    int label = labelling.label(attempt().tenant("acme", 1).get("\\x15\\x18\\x14")).label;

    assertThat(labelling.name(StoredName.LABEL, label).name()).isEqualTo("(?, ?)");
  }

  @Test
  void aCommitBelongsToThePrefixThatItWroteMost() {
    Labelling labelling = new Labelling("/a", "/b", "/c");
    LabelledAttempt commit =
        labelling.label(
            attempt()
                .get("/a/1")
                .get("/a/2")
                .get("/a/3")
                .get("/a/4")
                .set("/b/1")
                .set("/b/2")
                .set("/c/x")
                .set("/c/y")
                .set("/c/z")
                .commit(9));

    assertThat(labelling.name(StoredName.LABEL, commit.eventLabels.getInt(4)).prefix())
        .isEqualTo("/c");
  }

  @Test
  void aShapeIgnoresOrderRepetitionAndOutcome() {
    Labelling labelling = new Labelling();
    int shape = labelling.label(attempt().get("/a/1").get("/b").set("/a/1").commit(9)).shape;

    assertThat(
            labelling.label(
                    attempt().get("/b").get("/a/2").get("/a/3").set("/a/3").failCommit(1020))
                .shape)
        .isEqualTo(shape);
    assertThat(labelling.label(attempt().get("/a/1").get("/b")).shape).isNotEqualTo(shape);
    assertThat(labelling.name(StoredName.SHAPE, shape).name()).isEqualTo("get /a/?, /b; set /a/?");
  }

  @Test
  void aClearIsWideIfItIsNotConfinedToIds() {
    Labelling labelling = new Labelling();

    assertThat(labelling.label(attempt().clear("/s/", "/s0").commit(9)).wideClears).isEqualTo(1);
    assertThat(labelling.label(attempt().clear("/s/5", "/t").commit(9)).wideClears).isEqualTo(1);
    assertThat(labelling.label(attempt().clear("/s/100", "/s/200").commit(9)).wideClears).isZero();
    assertThat(labelling.label(attempt().clear("/s/a", "/s/a\\x00").commit(9)).wideClears).isZero();
  }

  @Test
  void thePrefixTableAgreesWithALinearSearch() {
    Random random = new Random(6);
    for (int round = 0; round < 200; round++) {
      SortedMap<Bytes, Bytes> prefixes = new TreeMap<>();
      // A common start takes the differences to either side of the eighth byte.
      Bytes start = key(random, random.nextInt(10));
      for (int i = random.nextInt(30); i > 0; i--) {
        Bytes prefix = after(start, key(random, 1 + random.nextInt(4)));
        prefixes.put(prefix, prefix);
      }
      PrefixTable<Bytes> table = new PrefixTable<>(prefixes);
      for (int i = 0; i < 50; i++) {
        Bytes key = after(start, key(random, random.nextInt(6)));
        assertThat(table.longest(key))
            .isEqualTo(
                prefixes.keySet().stream()
                    .filter(key::startsWith)
                    .max(Comparator.comparing(Bytes::length))
                    .orElse(null));
      }
    }
  }

  private static Bytes after(Bytes start, Bytes rest) {
    return Bytes.ofHex(start.hex() + rest.hex());
  }

  private static Bytes key(Random random, int length) {
    byte[] key = new byte[length];
    for (int i = 0; i < length; i++) {
      key[i] = (byte) (random.nextInt(3) - 1);
    }
    return Bytes.of(key);
  }
}
