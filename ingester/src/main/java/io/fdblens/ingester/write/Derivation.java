package io.fdblens.ingester.write;

import static com.clickhouse.data.ClickHouseFormat.Native;
import static com.clickhouse.data.ClickHouseFormat.RowBinary;

import io.fdblens.ingester.blame.Blame;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.block.NativeReader;
import io.fdblens.ingester.rollup.MutationRollup;
import io.fdblens.ingester.rollup.OperationRollup;
import io.fdblens.ingester.rollup.ShapeRollup;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * Fills the other tables from a committed batch. Each insert does nothing if its table has the
 * batch already. The checkpoint comes after all the others, and says so.
 */
record Derivation(Statements sql, Manifest manifest, Executor executor) {
  /** For a batch that a failure cut short. */
  void fromStore() {
    from(sql.read("batch", Native, NativeReader::read));
  }

  void from(List<NativeBlock> attempts) {
    Futures.await(
        CompletableFuture.allOf(
            Stream.<Runnable>of(this::conflicts, this::keys, () -> rollups(attempts))
                .map(lane -> CompletableFuture.runAsync(lane, executor))
                .toArray(CompletableFuture<?>[]::new)));
    sql.derive("checkpoints");
  }

  private void rollups(List<NativeBlock> attempts) {
    if (!manifest.names().isEmpty()) {
      sql.derive("names");
    }
    if (!manifest.gaps().isEmpty()) {
      sql.derive("history_gaps");
    }
    if (!manifest.settings().isEmpty()) {
      sql.derive("profiling_settings");
    }
    insertRollup("operation_rollup", new OperationRollup().of(attempts));
    insertRollup("mutation_rollup", new MutationRollup().of(attempts));
    insertRollup("shape_rollup", new ShapeRollup().of(attempts));
  }

  private void keys() {
    if (!manifest.settling().seal().isEmpty()) {
      sql.derive("key_rollup");
    }
  }

  /**
   * Blame is stored under the last batch of its losers, and goes on after the last one stored. So a
   * run that races or resumes another cuts the losers into the same inserts.
   */
  private void conflicts() {
    if (manifest.settling().blame().isEmpty()) {
      return;
    }
    Statements rest = sql;
    for (boolean whole = false; !whole; ) {
      Blame blame = new Blame();
      whole = rest.read("losers", RowBinary, blame::takeLosers);
      if (!blame.isEmpty()) {
        NativeBlock rows =
            sql.with("oldest", blame.oldestWriter())
                .with("newest", blame.newestWriter())
                .read("writers", RowBinary, blame::against);
        sql.with("batch", blame.lastBatch()).insert("blames", "blames", rows);
        rest = sql.with("blame_after", blame.lastBatch());
      }
    }
    sql.derive("conflict_rollup");
  }

  private void insertRollup(String table, NativeBlock rows) {
    if (rows.rows() > 0) {
      sql.insert("rollup", table, rows);
    }
  }
}
