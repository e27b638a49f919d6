package io.fdblens.sandbox.bench;

import com.clickhouse.data.ClickHouseFormat;
import com.google.common.base.Splitter;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.sandbox.ScratchDirectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The baseline: the Go tool's way of storing profiles. */
final class PlainLayout {
  private static final int BATCH_RECORDS = 10_000;
  private static final int BULK_RECORDS = 200_000;

  private final ClickHouse client;

  /** One insert, in the Native format. */
  record Block(String table, Path file) {}

  PlainLayout(BenchDatabase database) {
    client = database.client;
    statements("plain_tables").forEach(sql -> client.execute(sql, Map.of()));
  }

  /** Its SQL by panel title. The parameters are cluster, since and until. */
  static Map<String, String> questions() {
    Map<String, String> questions = new HashMap<>();
    for (String statement : statements("plain_questions")) {
      List<String> titles = statement.lines().filter(line -> line.startsWith("-- ")).toList();
      questions.put(titles.get(titles.size() - 1).substring(3), statement);
    }
    return questions;
  }

  /** Has the server turn the rows into the blocks that it takes fastest, and stores nothing. */
  List<Block> encode(Input input, ScratchDirectory directory) {
    List<Block> blocks = new ArrayList<>();
    batches(
        input,
        BATCH_RECORDS,
        (table, rows) -> {
          client.execute("CREATE TABLE staged AS " + table + " ENGINE = Memory", Map.of());
          insert("staged", rows);
          Path file = directory.file(input.cluster() + "-" + blocks.size() + ".native");
          client.query(
              "SELECT * FROM staged",
              Map.of(),
              ClickHouseFormat.Native,
              in -> Files.copy(in, file));
          client.execute("DROP TABLE staged SYNC", Map.of());
          blocks.add(new Block(table, file));
        });
    return blocks;
  }

  /** One connection fills the tables in turn. */
  void insert(List<Block> blocks) {
    for (Block block : blocks) {
      client.insert(
          block.table(), Map.of(), ClickHouseFormat.Native, out -> Files.copy(block.file(), out));
    }
  }

  /** For when only the outcome is measured. */
  void loadInBulk(Input input) {
    batches(input, BULK_RECORDS, this::insert);
  }

  private void insert(String table, Bytes rows) {
    client.insert(
        table,
        Map.of(),
        ClickHouseFormat.RowBinary,
        out -> out.write(rows.array(), 0, rows.length()));
  }

  private static void batches(Input input, int records, BiConsumer<String, Bytes> table) {
    PlainRows rows = new PlainRows(input.cluster(), input.workload().prefixes());
    try (CaptureFile capture = new CaptureFile(input.capture())) {
      Records.visit(
          capture,
          record -> {
            Attempt attempt = Records.decode(record);
            if (!attempt.byProfiler()) {
              rows.add(record, attempt.events());
            }
            if (rows.holds(records)) {
              rows.take().forEach(table);
            }
          });
    }
    rows.take().forEach(table);
  }

  private static List<String> statements(String file) {
    return Splitter.on(';')
        .trimResults()
        .omitEmptyStrings()
        .splitToList(Sql.load("sandbox/bench/" + file));
  }
}
