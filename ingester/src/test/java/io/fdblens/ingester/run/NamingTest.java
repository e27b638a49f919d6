package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.export.CaptureExport;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names as they reach ClickHouse, and what the status says of them. */
class NamingTest {
  private final History history = new History();
  @TempDir Path directory;

  @Test
  void eachTenantsOwnDirectoriesAreFoundInACaptureOfACapture() {
    Path file = directory.resolve("cluster");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.directory("outside", "\\x15\\x01");
      capture.tenant("acme", 1).directory("users", "\\x15\\x01").directory("mail", "\\x15\\x02");
      capture.tenant("globex", 2).directory("users", "\\x15\\x02");
      capture.flush(
          1_000_000,
          List.of(
              capture.attempt(5).get("\\x15\\x01\\x15\\x09"),
              capture.attempt(5).tenant("acme", 1).get("\\x15\\x01\\x15\\x09"),
              capture.attempt(5).tenant("acme", 1).get("\\x15\\x02\\x15\\x09"),
              capture.attempt(5).tenant("globex", 2).get("\\x15\\x02\\x15\\x09"),
              capture.attempt(5).tenant("gone", 3).get("\\x15\\x02\\x15\\x09")));
    }
    Path copy = directory.resolve("copy");
    try (CaptureFile source = new CaptureFile(file)) {
      CaptureExport.save(
          source, copy, new CaptureExport.Privacy(false, Spec.defaults(), ""), share -> {});
    }

    assertThat(
            history
                .ingest(copy)
                .rows(
                    "SELECT tenant, key_text FROM operations WHERE OURS AND key != '' ORDER BY ALL"))
        .containsExactly(
            " outside (9)", "acme mail (9)", "acme users (9)", "globex users (9)", "gone (2, 9)");
  }

  @Test
  void aRealClustersTenantsShareTheNamesOfTheirDirectories() {
    assertThat(
            history
                .ingest("tenant-directories")
                .rows(
                    "SELECT shape, uniqExact(tenant) FROM transactions"
                        + " WHERE OURS AND debug_id != '' GROUP BY shape ORDER BY shape"))
        .containsExactly(
            "get app/users (?) 12",
            "get app/users (?); set app/invoices (?, ?); set_versionstamped_key app/audit (?) 12");
  }

  /**
   * Pages of known traffic are labelled as they are read, and only some of their records probed.
   */
  @Test
  void aRareStoreAndNewTrafficAreNamedFromTheirFirstAttemptInALongBacklog() {
    Path file = directory.resolve("backlog");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      for (int flush = 1; flush <= 60; flush++) {
        long version = flush * 100_000L;
        List<RecordBuilder> records = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
          int id = 1000 * flush + i;
          String binary =
              "A"
                  + KeyText.escape(Longs.toByteArray(id * 0x9e3779b97f4a7c15L))
                  + "ID".charAt(i % 2);
          records.add(
              capture.attempt(version).get(flush > 50 && i % 4 < 2 ? binary : "/users/" + id));
        }
        if (flush == 40) {
          records.add(
              500,
              capture
                  .attempt(version)
                  .getRange("\\x02s\\x00\\x00", "\\x02s\\x00\\xff")
                  .getRange("\\x02s\\x00\\x15\\x05\\x00", "\\x02s\\x00\\x15\\x05\\xff"));
        }
        capture.flush(version + 1, records);
      }
    }

    assertThat(
            history
                .ingest(file)
                .rows("SELECT shape, count() FROM transactions WHERE OURS GROUP BY 1 ORDER BY 2"))
        .containsExactlyInAnyOrder(
            "get A?D 2500",
            "get A?I 2500",
            "get /users/? 55000",
            "get_range index state, store header 1");
  }

  @Test
  void aTemplateDecodesTheContendedKey() {
    Map<String, ?> attributes = Map.of("key", "myjfs\\xfdA{inode:u64le}I", "name", "attributes");

    history.ingest(Rows.recorded("file-system"), Map.of("patterns", List.of(attributes)));

    assertThat(
            history.row(
                "SELECT key_text FROM conflicts WHERE OURS GROUP BY 1 ORDER BY count() DESC LIMIT 1"))
        .isEqualTo("inode=2 attributes");
  }

  @Test
  void theWinnerOfALockIsShownWithItsRange() {
    assertThat(
            history
                .ingest("lock")
                .rows("SELECT DISTINCT key_text, winner_shape FROM conflicts WHERE OURS"))
        .containsExactly("(\"locks\", \"schema\") write_conflict (\"locks\", \"schema\")");
  }

  @Test
  void entriesThatMatchNothingAreReportedUntilTheyAreRemoved() {
    Map<String, ?> spec =
        Map.of(
            "prefixes",
            List.of("\\x02docs\\x00", "b'\\x02docs\\x00'", "(\"stats\", \"saves\")", "\\\\x02docs"),
            "patterns",
            List.of(Map.of("key", "/nowhere/{id}")));

    assertThat(history.ingest(Rows.recorded("lock"), spec).notices())
        .contains(
            "warning No sampled key has matched these 3 entries of `prefixes`:"
                + " (\"stats\", \"saves\") (write a tuple as {tuple: [\"stats\", \"saves\"]});"
                + " \\\\x02docs (write \\xNN with one backslash, in single quotes);"
                + " b'\\x02docs\\x00' (leave out Python's b and its quotes).",
            "note No sampled key has matched this entry of `patterns`: /nowhere/{id}.");

    assertThat(history.ingest(Rows.recorded("lock"), Map.of()).notices())
        .noneMatch(notice -> notice.contains("has matched"));
  }

  @Test
  void theStatusSaysWhyLoadHasNoShape() {
    Path file = directory.resolve("capture");
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      RecordBuilder wide = capture.settings(1, 1, 100_000_000).attempt(5);
      IntStream.range(0, 70)
          .forEach(i -> wide.get("/t%c%c/k/%d".formatted('g' + i % 10, 'g' + i / 10, i)));
      capture.flush(1_000_000, List.of(wide));
    }
    List<String> prefixes =
        IntStream.range(0, 70)
            .mapToObj(i -> "/t%c%c".formatted('g' + i % 10, 'g' + i / 10))
            .toList();

    assertThat(history.ingest(file, Map.of("prefixes", prefixes)).notices())
        .anyMatch(notice -> notice.startsWith("warning 100% of Load has the shape (other): its"))
        .noneMatch(notice -> notice.startsWith("ok"));
  }
}
