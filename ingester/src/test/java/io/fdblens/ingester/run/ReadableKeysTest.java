package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.base.Splitter;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.ReadableKey;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
      String other = "/\\x00" + KeyText.escape(bytes());
      keys.add(KeyText.parse(other));
      expected.add(other);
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
  void javaAndTheViewsPrintEveryKeyAlike() {
    List<byte[]> keys = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    List<String> starts = List.of("", "", "users", "\\xa1", "0", "caf\\xc3\\xa9/", "\\x15\\x18");
    for (int i = 0; i < 3000; i++) {
      String start = starts.get(random.nextInt(starts.size()));
      byte[] rest = random.nextBoolean() ? Tuple.fromList(elements(2)).pack() : bytes();
      String end = List.of("", "", "", "\\x00", "\\xff", "\\x00\\x00\\x00").get(random.nextInt(6));
      byte[] key = KeyText.parse(start + KeyText.escape(rest) + end);
      // Keys that start with \xff may be left out as the profiler's own.
      if (key.length > 0 && key[0] != (byte) 0xff) {
        keys.add(key);
        expected.add(
            key.length > 1 && key[0] == 0x15 && key[1] == 0x18
                ? ReadableKey.of("shop", Arrays.copyOfRange(key, 2, key.length))
                : ReadableKey.of("", key));
      }
    }
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.directory("shop", "\\x15\\x18");
      RecordBuilder record = new RecordBuilder(capture.time(5));
      keys.forEach(key -> record.get(key, 0, 0.001));
      capture.flush(1_000_000, List.of(record));
    }

    assertThat(
            history
                .ingest(file)
                .rows("SELECT key_text FROM operations WHERE OURS ORDER BY sequence"))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void keysAndRangesReadAsTheirAuthorsWouldWriteThem() {
    List<List<String>> cases =
        """
        users\\x02email\\x00\\x15\\x01 ~ ~ users("email", 1)
        A\\x02\\x00\\x00\\x00\\x00\\x00\\x00\\x00 ~ ~ A\\x02\\x00\\x00\\x00\\x00\\x00\\x00\\x00
         ~ ~ (empty key)
        \\x15\\x18 ~ \\x15\\x19 ~ shop .. all within
        \\x15\\xff ~ \\x16 ~ last .. all within
        \\x02rec\\x00\\x02r1\\x00 ~ \\x02rec\\x00\\x02r1\\x01 ~ ("rec", "r1") .. all within
        \\x02jobs\\x00\\x00 ~ \\x02jobs\\x00\\xff ~ ("jobs") .. all within
        /users/ ~ /users0 ~ /users/ .. all within
        /cart/ ~ /cart/\\xff ~ /cart/ .. all within
        /a/1 ~ /a/3 ~ /a/1 .. /a/3
        \\x02q\\x00\\x00 ~ \\x02q\\x00\\x15\\x07\\x00 ~ ("q") \\x00 .. ("q", 7) \\x00
        \\x15\\x18\\x00 ~ \\x15\\x18\\x15\\x07 ~ shop \\x00 .. shop (7)
         ~ \\x15\\x18\\xff ~ (start) .. shop \\xff
        """
            .lines()
            .map(line -> Splitter.on('~').trimResults().splitToList(line))
            .toList();
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.directory("shop", "\\x15\\x18").directory("last", "\\x15\\xff");
      capture.flush(
          1_000_000,
          cases.stream()
              .map(
                  c ->
                      c.get(1).isEmpty()
                          ? capture.attempt(5).get(c.get(0))
                          : capture.attempt(5).getRange(c.get(0), c.get(1)))
              .toList());
    }

    assertThat(
            history
                .ingest(file)
                .rows(
                    "WITH "
                        + Sql.load("core/schema/parts/key_text")
                        + " SELECT range_text('', text, key, end_key, l.directory, l.directory_length)"
                        + " FROM (SELECT * FROM key_accesses WHERE OURS) AS a"
                        + " JOIN (SELECT * FROM labels WHERE OURS) AS l ON l.label = a.label"))
        .containsExactlyInAnyOrderElementsOf(cases.stream().map(c -> c.get(2)).toList());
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
