package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.fdblens.ingester.label.Labelling.Input;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys put together at random, cut short and damaged. {@code -Dmixtures=1000} draws more. */
class OddKeysTest {
  private static final List<String> PIECES =
      Splitter.on(CharMatcher.whitespace())
          .omitEmptyStrings()
          .splitToList(
              """
              / : _ A users \\x00 \\x01 \\x02 \\x05 \\xfe \\xff \\xc3\\xa9 (1) (2) (5) ("a") ("users")
              {any:3} {any:9000} {any:5,word} {any,word} {any,base64:9} {any,uuid} {stamp} {any,path}
              {any:9,be32} {any:9000,le64} {any,bytes:3} {any:300,varint} {oneof:a|b|c}
              ({any:4}) ({any}) ({any:20,word}) ({any,uuid})
              """);

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("mixtures", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyRowGetsNamesThatAreStoredWhateverTheKeysAndRestarts(int seed) {
    Random random = new Random(seed * 7919L);
    KeyMaker maker = new KeyMaker(seed);
    Labelling labelling =
        new Labelling(
            Map.of(
                "prefixes", List.of("users", "\\x15\\x18\\x02", Map.of("directory", "eu")),
                "patterns", List.of(Map.of("key", "A{a:u8}{b}_{c:element}"))),
            List.of());
    String start = List.of("", "", "", "\\x15\\x18", "\\x15\\x30", "\\x15\\x07").get(seed % 6);
    List<String> tables = new ArrayList<>();
    RecordBuilder opensStore =
        attempt()
            .getRange("\\x15\\x07\\x00", "\\x15\\x07\\xff")
            .getRange("\\x15\\x07\\x15\\x05", "\\x15\\x07\\x15\\x06");
    labelling.feed(Stream.of(opensStore));

    for (int phase = 0; phase < 4; phase++) {
      for (int i = random.nextInt(3); i >= 0; i--) {
        StringBuilder table = new StringBuilder(start);
        random
            .ints(1 + random.nextInt(6), 0, PIECES.size())
            .forEach(p -> table.append(PIECES.get(p)));
        tables.add(table.toString().replace(',', ' '));
      }
      List<Input> inputs = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        byte[] key = damaged(maker.key(tables.get(random.nextInt(tables.size()))), random);
        byte[] end =
            ByteArrayUtil.join(damaged(key, random), new byte[] {(byte) -random.nextInt(2)});
        RecordBuilder record =
            switch (random.nextInt(4)) {
              case 0 -> attempt().getRange(key, end, 2000, 0);
              case 1 -> attempt().mutate(RecordBuilder.SET, key, new byte[0]).commit(9);
              default -> attempt().get(key, 0, 0);
            };
        inputs.add(new Input(Input.of(record).attempt(), Bytes.of(key)));
      }
      labelling.feed(inputs, 20 + random.nextInt(300));
      if (random.nextBoolean()) {
        labelling.restart();
      }
    }

    assertThat(labelling.labels()).hasSizeGreaterThan(600).doesNotContainNull();
    assertThat(labelling.rows)
        .allMatch(row -> !labelling.shape(row).isEmpty())
        .allMatch(row -> row.name() == 0 || !labelling.transaction(row).isEmpty());
  }

  private static byte[] damaged(byte[] key, Random random) {
    byte[] copy =
        Arrays.copyOf(key, random.nextInt(15) > 0 ? key.length : random.nextInt(key.length + 1));
    if (copy.length > 0 && random.nextInt(30) == 0) {
      copy[random.nextInt(copy.length)] = (byte) random.nextInt();
    }
    return copy;
  }
}
