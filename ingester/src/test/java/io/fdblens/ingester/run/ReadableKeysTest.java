package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.keys.KeyText;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadableKeysTest {
  private final History history = new History();
  private final Random random = new Random(10);
  @TempDir Path directory;

  @Test
  void tuplesReadAsTuplesAndOtherKeysAsInFdbcli() {
    List<byte[]> keys =
        new ArrayList<>(List.of(KeyText.parse("\\x15\\x18\\x02sku\\x00\\x15\\x01")));
    List<String> expected = new ArrayList<>(List.of("shop/inventory (\"sku\", 1)"));
    for (int i = 0; i < 300; i++) {
      List<Object> elements = elements(2);
      keys.add(Tuple.fromList(elements).pack(KeyText.parse("\\x15\\x18")));
      expected.add("shop/inventory " + text(elements));
      byte[] other = bytes();
      keys.add(KeyText.parse("/" + KeyText.escape(other)));
      expected.add("/" + KeyText.escape(other));
    }
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.directory("shop", "\\x15\\x01").directory("shop/inventory", "\\x15\\x18");
      RecordBuilder record = new RecordBuilder(capture.time(5));
      keys.forEach(key -> record.get(key, 0, 0.001));
      capture.flush(1_000_000, List.of(record));
    }

    assertThat(
            history
                .ingest(file)
                .rows("SELECT key_text FROM operations WHERE OURS ORDER BY sequence"))
        .isEqualTo(expected);
  }

  @Test
  void equalKeysInTwoTenantsStayApartInTheRollup() {
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.flush(
          1_000_000,
          List.of(
              capture.attempt(5).tenant("one", 1).get("/k").set("/k").commit(6),
              capture.attempt(5).tenant("two", 2).get("/k").get("/k"),
              capture.attempt(5).get("/k")));
    }

    assertThat(
            history
                .ingest(file)
                .rows(
                    "SELECT tenant, kind, key, sampled FROM key_summary WHERE OURS ORDER BY 1, 2"))
        .containsExactly(" read /k 1", "one read /k 1", "one write /k 1", "two read /k 2");
  }

  private List<Object> elements(int depth) {
    List<Object> elements = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) {
      elements.add(
          switch (random.nextInt(depth == 0 ? 6 : 7)) {
            case 0 -> random.nextLong() >> random.nextInt(64);
            case 1 -> bytes();
            case 2 -> "s" + random.nextInt(100);
            case 3 -> new UUID(random.nextLong(), random.nextLong());
            case 4 -> random.nextBoolean() ? null : random.nextBoolean();
            case 5 -> random.nextInt(2000) - 1000.25;
            default -> elements(depth - 1);
          });
    }
    return elements;
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(12)];
    random.nextBytes(bytes);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = random.nextInt(6) == 0 ? (byte) -random.nextInt(2) : bytes[i];
    }
    return bytes;
  }

  private static String text(Object element) {
    if (element instanceof List<?> tuple) {
      return tuple.stream().map(ReadableKeysTest::text).collect(Collectors.joining(", ", "(", ")"));
    }
    if (element instanceof byte[] bytes) {
      return "b\"" + KeyText.escape(bytes).replace("\"", "\\\"") + "\"";
    }
    return element instanceof String string ? '"' + string + '"' : String.valueOf(element);
  }
}
