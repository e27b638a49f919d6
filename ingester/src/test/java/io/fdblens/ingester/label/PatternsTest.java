package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import io.fdblens.core.keys.KeyText;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
  private final Labelling labelling = new Labelling();
  private final Random random = new Random(5);

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          /users/019846                                  ~ /users/?
          /users/hot/key                                 ~ /users/hot/key
          user_17:profile                                ~ user_?:profile
          /s/e50e8400-e29b-41d4-a716-446655440000/cart   ~ /s/?/cart
          /events/\\x00\\x00\\x00\\x00\\x01\\x02         ~ /events/?
          counter\\x00\\x00\\x00\\x07                    ~ counter?
          app/\\x02users\\x00\\x15\\x07                  ~ app/("users", ?)
          \\x15\\x18\\x02sku\\x00\\x15\\x01              ~ shop/inventory ("sku", ?)
          \\x15\\x30\\x15\\x02\\x01raw\\x00\\x27         ~ eu/customers (b"raw", true)
          \\x15\\x18plain/7                              ~ shop/inventory plain/?
          \\x15\\x30\\xfe\\x01x\\x00                     ~ (directory metadata)
          \\xff/metadataVersion                          ~ (system)
          \\x80\\xfd\\xc3(                               ~ ?
          ''                                             ~ (empty key)
          """)
  void takesIdsOutAtFirstSight(String key, String pattern) {
    assertThat(labelling.pattern(key)).isEqualTo(pattern);
  }

  @Test
  void everyKindOfNumberInATupleIsAnId() {
    byte[] key =
        Tuple.from(
                "k",
                UUID.randomUUID(),
                -70_000,
                1.5,
                2.5f,
                Versionstamp.complete(new byte[10]),
                Tuple.from(1, null, "x"),
                null)
            .pack();

    assertThat(labelling.pattern(KeyText.escape(key))).isEqualTo("(\"k\", ?, ?, ?, ?, ?, ?, null)");
  }

  @Test
  void aRangeIsNamedAfterWhatItCovers() {
    int label =
        labelling.label(
                attempt().getRange("\\x15\\x18\\x15\\x07\\x00", "\\x15\\x18\\x15\\x07\\xff"))
            .label;

    assertThat(labelling.name(StoredName.LABEL, label).name()).isEqualTo("shop/inventory (?)");
  }

  @Test
  void aPartThatTakesManyValuesBecomesAnIdInOldRowsToo() {
    LabelledAttempt first = labelling.label(attempt().get("/people/alice/mail"));
    int label = first.label;
    int shape = first.shape;
    assertThat(labelling.name(StoredName.SHAPE, shape).name()).isEqualTo("get /people/alice/mail");

    labelling.read(100, i -> "/people/" + word(8) + "/mail");

    assertThat(labelling.name(StoredName.LABEL, label).name()).isEqualTo("/people/?/mail");
    assertThat(labelling.name(StoredName.SHAPE, shape).name()).isEqualTo("get /people/?/mail");
    assertThat(labelling.distinct(StoredName.SHAPE, StoredName::name)).isEqualTo(1);
  }

  @Test
  void shortHexBucketsBecomeOneId() {
    labelling.read(41, i -> i == 0 ? "/cache/index" : "/cache/%02x".formatted(random.nextInt(256)));

    assertThat(labelling.pattern("/cache/ff")).isEqualTo("/cache/?");
    assertThat(labelling.distinct(StoredName.LABEL, StoredName::name)).isLessThanOrEqualTo(2);
  }

  @Test
  void randomTextAfterAStemLeavesItsNeighboursTheirNames() {
    labelling.read(50_000, i -> i == 0 ? "/orders/1" : "/session" + word(12));

    assertThat(labelling.pattern("/session" + word(12))).isEqualTo("/session?");
    assertThat(labelling.pattern("/orders/2")).isEqualTo("/orders/?");
    assertThat(labelling.pattern("/config")).isEqualTo("/config");
    assertThat(labelling.distinct(StoredName.LABEL, StoredName::name)).isEqualTo(3);
    assertThat(labelling.names()).hasSizeLessThan(1000);
  }

  @Test
  void randomTextWithSeparatorsInItIsOneId() {
    labelling.read(
        2000,
        i -> {
          byte[] text = new byte[20];
          for (int k = 0; k < text.length; k++) {
            text[k] = (byte) (32 + random.nextInt(95));
          }
          return (i % 2 == 0 ? "mako" : "/blobs/") + KeyText.escape(text);
        });

    assertThat(labelling.patterns()).containsExactly("mako?", "/blobs/?");
    assertThat(labelling.pattern("mako:a/b")).isEqualTo("mako?");
    assertThat(labelling.pattern("/blobs/x;y")).isEqualTo("/blobs/?");
  }

  @Test
  void randomKeysStayWithinTheBounds() {
    labelling.feed(
        Stream.generate(() -> attempt().get(randomKey(), 0, 0).get(randomKey(), 0, 0))
            .limit(100_000));

    assertThat(labelling.labels()).doesNotContainNull();
    assertThat(labelling.patterns()).hasSizeLessThanOrEqualTo(4096);
    assertThat(labelling.prefixes()).hasSizeLessThanOrEqualTo(2000);
    assertThat(labelling.names()).hasSizeLessThanOrEqualTo(80_000);
  }

  @Test
  void oneUnrulyBranchLeavesRoomForOthers() {
    labelling.read(20_000, i -> "/grid/%s/%s/%s".formatted(word(1), word(1), word(1)));

    assertThat(labelling.patterns()).doesNotContain("(other)");
    assertThat(labelling.pattern("/orders/7")).isEqualTo("/orders/?");
  }

  private byte[] randomKey() {
    byte[] bytes = new byte[1 + random.nextInt(24)];
    random.nextBytes(bytes);
    return switch (random.nextInt(5)) {
      case 0 -> bytes;
      case 1 -> ("/" + word(1) + "/" + word(2) + "/" + word(1)).getBytes(UTF_8);
      case 2 -> Tuple.from(word(1), word(3), bytes).pack();
      case 3 -> ("stem" + word(6) + ":" + word(2)).getBytes(UTF_8);
      default -> Tuple.from(0x18, word(2), random.nextInt()).pack();
    };
  }

  private String word(int length) {
    return random
        .ints(length, 'a', 'z' + 1)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }
}
