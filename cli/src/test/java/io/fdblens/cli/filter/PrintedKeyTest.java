package io.fdblens.cli.filter;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import com.apple.foundationdb.tuple.Versionstamp;
import com.google.common.primitives.Bytes;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.ReadableKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintedKeyTest {
  private static final String AWKWARD = "ab\"\\() ,.\0\u00e9";

  @Test
  void everyPrintedKeyReadsBackAsItsBytes() {
    Random random = new Random(14);
    for (int i = 0; i < 5000; i++) {
      byte[] tuple = Tuple.fromList(elements(random, 2)).pack();
      byte[] key =
          switch (i % 4) {
            case 0 -> tuple;
            case 1 -> Bytes.concat(KeyText.parse("users/"), tuple);
            case 2 -> Bytes.concat(tuple, KeyText.parse("\\xff"));
            default -> bytes(random, 1 + random.nextInt(6));
          };
      assertThat(readings(ReadableKey.of("", key))).contains(KeyText.escape(key));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ("jobs") .. all within         | \\x02jobs\\x00
          ("q", 7) \\x00 .. ("q") \\xff  | \\x02q\\x00\\x15\\x07\\x00
          (start) .. ("ledger") \\xff    | \\x02ledger\\x00
          /a .. /b                       | /a
          /a .. /b                       | /a .. /b
          /blobs/aaaa...                 | /blobs/aaaa
          ` /users/1 `                   | /users/1
          (1)                            | (1)
          ("sku",1)                      | \\x02sku\\x00\\x15\\x01
          """)
  void rangesAndCutKeysGiveTheKeyThatTheyStartAt(String printed, String key) {
    assertThat(readings(printed)).contains(key);
  }

  @Test
  void anyTextIsReadOrRefusedWithoutAFailure() {
    Random random = new Random(15);
    String[] pieces = {"(", ")", "\"", "\\", "b", ", ", "1", "-", "e", ".", " .. ", "null", "\\x0"};
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, pieces.length)
          .forEach(piece -> text.append(pieces[piece]));
      assertThat(readings(text.toString())).hasSizeLessThan(400);
    }
    assertThat(readings("(".repeat(100_000))).hasSize(1);
    assertThat(readings("a\\q")).isEmpty();
  }

  private static List<String> readings(String printed) {
    return PrintedKey.firstKeys(printed).stream()
        .flatMap(text -> PrintedKey.readings(text).stream())
        .map(KeyText::escape)
        .toList();
  }

  private static List<Object> elements(Random random, int depth) {
    List<Object> elements = new ArrayList<>();
    for (int count = 1 + random.nextInt(depth + 1); count > 0; count--) {
      elements.add(
          switch (random.nextInt(depth > 0 ? 10 : 9)) {
            case 0 -> random.nextLong() >> random.nextInt(64);
            case 1 -> bytes(random, random.nextInt(4));
            case 2 -> null;
            case 3 -> random.nextBoolean();
            case 4 -> new UUID(random.nextLong(), random.nextLong());
            case 5 -> Versionstamp.complete(bytes(random, 10), random.nextInt(9));
            case 6 -> random.nextGaussian() * Math.pow(10, random.nextInt(20) - 15);
            case 7, 8 -> text(random);
            default -> elements(random, depth - 1);
          });
    }
    return elements;
  }

  private static String text(Random random) {
    return String.join(
        "",
        Stream.generate(() -> "" + AWKWARD.charAt(random.nextInt(AWKWARD.length())))
            .limit(random.nextInt(5))
            .toList());
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
