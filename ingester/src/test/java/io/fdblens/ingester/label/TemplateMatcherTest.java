package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.Problem;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateMatcherTest {
  private static final String INODE_2 = "A\\x02\\x00\\x00\\x00\\x00\\x00\\x00\\x00";

  private final Labelling labelling =
      of(
          Map.of("key", "A{inode:u64le}I", "name", "attributes"),
          Map.of("key", "A{inode:u64le}D{name:rest}", "name", "entry"),
          Map.of("key", "/users/{user}/orders/{order}"),
          Map.of("key", "/users/{user}", "name", "user"),
          Map.of("key", "\\x07{shard:u8}{at:u32be}{id:uuid}{sum:bytes2}", "name", "event"),
          Map.of("key", "mail{n:element}", "name", "mail"),
          Map.of("tuple", List.of("jobs", 1, "{queue}", "{job}"), "name", "job"),
          Map.of("directory", "shop/{table}", "tuple", List.of("sku", "{sku}"), "name", "stock"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          A\\x02\\x00\\x00\\x00\\x00\\x00\\x00\\x00I       ~ attributes ~ inode=2 attributes
          A\\xff\\xff\\xff\\xff\\xff\\xff\\xff\\xffDa\\x00 ~ entry      ~ inode=18446744073709551615 name=a\\x00 entry
          /users/ann                                     ~ user       ~ user=ann user
          /users/ann/orders/7 ~ /users/{user}/orders/{order} ~ user=ann order=7 /users/{user}/orders/{order}
          \\x07\\x03\\x00\\x00\\x01\\x00aaaaaaaaaaaaaaaa\\xbe\\xef ~ event ~ shard=3 at=256 id=61616161-6161-6161-6161-616161616161 sum=beef event
          mail\\x15\\x09                                 ~ mail       ~ n=9 mail
          \\x02jobs\\x00\\x15\\x01\\x02hi\\x00\\x15\\x05 ~ job        ~ queue="hi" job=5 job
          \\x15\\x18\\x02sku\\x00\\x15\\x01              ~ stock      ~ table=inventory sku=1 stock
          /users/ann/cart                                ~ /users/ann/cart ~ ''
          \\x15\\x01\\x02sku\\x00\\x15\\x01              ~ shop ("sku", ?) ~ ''
          """)
  void theFirstTemplateThatMatchesAWholeKeyNamesAndDecodesIt(
      String key, String pattern, String text) {
    assertThat(labelling.pattern(key)).isEqualTo(pattern);
    assertThat(text(attempt().get(key))).isEqualTo(text);
  }

  @Test
  void aRangeMayLackTheLastIds() {
    assertThat(text(attempt().getRange(INODE_2 + "D", INODE_2 + "E")))
        .isEqualTo("inode=2 entry .. all within");
    assertThat(text(attempt().getRange(INODE_2 + "Da", INODE_2 + "Dm")))
        .isEqualTo("inode=2 name=a entry .. inode=2 name=m entry");
  }

  @Test
  void mutationsAndConflictRangesAreDecodedToo() {
    byte[] key = Bytes.parse("/users/bob").toArray();
    byte[] after = Bytes.parse("/users/bob\\x00").toArray();

    LabelledAttempt commit =
        labelling.label(attempt().readConflict(key, after).set(INODE_2 + "I").failCommit(1020));

    assertThat(commit.mutations).hasSize(1);
    assertThat(commit.mutationTexts.get(0).latin1()).isEqualTo("inode=2 attributes");
    assertThat(commit.reads).hasSize(1);
    assertThat(commit.readTexts.get(0).latin1()).isEqualTo("user=bob user");
  }

  @Test
  void aTemplateHoldsInShapesWhateverIsLearnedAroundIt() {
    labelling
        .read(1, i -> "/users/ann")
        .read(500, i -> "/u" + (char) ('a' + i % 26) + (char) ('a' + i / 26) + "x/1");

    assertThat(labelling.shapes()).startsWith("get user");
    assertThat(labelling.pattern("/users/bob")).isEqualTo("user");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A{inode:u65le}", "A{inode", "A{}", "A\\q", ""})
  void aMalformedTemplateIsRefusedWithItsSyntax(String key) {
    assertThatThrownBy(() -> of(Map.of("key", key)))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("patterns[0].key")
        .hasMessageContaining("{name:type}");
  }

  private static Labelling of(Object... patterns) {
    return new Labelling(Map.of("patterns", List.of(patterns)), List.of());
  }

  private String text(RecordBuilder record) {
    return new String(labelling.label(record).eventTexts.get(0).toArray(), UTF_8);
  }
}
