package io.fdblens.ingester.write;

import static java.util.concurrent.TimeUnit.DAYS;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.block.RowBinaryReader;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * Writes one cluster's history to ClickHouse. A batch takes two inserts: its attempts, which commit
 * it, and its summary, which carries the next checkpoint.
 *
 * <p>Each insert fails unless the server's newest checkpoint is the one before it. The first also
 * needs the batch before, and no later one; the second needs its own batch. So an insert that comes
 * late, or reaches a server that is behind, stores nothing. Between inserts that pass that test
 * together, the deduplication token decides, which is made from what came before them.
 */
public final class HistoryStore {
  /** The reason of the problem when another writer's insert has taken the place of ours. */
  public static final String CONTENDED = "Contended";

  /** The reason of the problem while history is being erased, and once afterwards. */
  public static final String ERASING = "Erasing";

  /** They make each insert one part that is stored, on its shard, before the answer comes. */
  public static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("async_insert", "0"),
          Map.entry("insert_deduplicate", "1"),
          // The ingester has already added up the rows of a summary.
          Map.entry("optimize_on_insert", "0"),
          Map.entry("max_insert_threads", "1"),
          Map.entry("min_insert_block_size_rows", "1000000000"),
          Map.entry("min_insert_block_size_bytes", "0"),
          Map.entry("distributed_foreground_insert", "1"),
          Map.entry("parallel_distributed_insert_select", "0"),
          Map.entry("skip_unavailable_shards", "0"),
          Map.entry("enable_analyzer", "1"),
          // Within the client's timeout, so that a retry does not run beside the query it repeats.
          Map.entry("max_execution_time", "55"),
          Map.entry("join_use_nulls", "0"));

  private static final int MAX_TOKENS = 100;

  final Statements sql;
  private final String cluster;
  private final BatchLimit limit;

  /** Whether the attempts table has the newest batch. It may have expired, or been deleted. */
  private volatile boolean holdsRows;

  private volatile boolean claimed;

  /** The client needs {@link #SETTINGS}. */
  public HistoryStore(ClickHouse clickHouse, ServerInfo server, String cluster, BatchLimit limit) {
    Statements ofCluster = new Statements(clickHouse, server, Map.of("cluster", cluster));
    this.sql = ofCluster.with("marker", ofCluster.read("erasure_marker", RowBinaryReader::u32));
    this.cluster = cluster;
    this.limit = limit;
  }

  /** The newest checkpoint. Reading it changes nothing. */
  public Checkpoint checkpoint() {
    return sql.readAll("checkpoint", in -> Json.read(in.string(), Checkpoint.class)).stream()
        .findAny()
        .orElse(Checkpoint.NONE);
  }

  /**
   * Whether this store has written a batch. After that, no insert of an earlier ingester can
   * succeed.
   */
  public boolean isClaimed() {
    return claimed;
  }

  public void write(Batch batch) {
    Manifest manifest = batch.manifest();
    Checkpoint previous = batch.summary().previous();
    Statements commit = sql.after(previous).about(manifest);
    try {
      insert(
          commit.with("follows_rows", holdsRows && !hasExpired(previous.manifest())),
          "attempts",
          batch.rows(),
          manifest.batch() + "/" + previous.manifest().writer(),
          () -> commit.check("holds_batch"));
    } catch (Problem problem) {
      if (problem.reason().equals(ClickHouse.TOO_LARGE)) {
        limit.refused(batch);
      }
      throw problem;
    }
    write(batch.summary());
    claimed = true;
  }

  /** Fails unless the server still has this checkpoint and its batch. */
  public void verify(Checkpoint checkpoint) {
    sql.after(checkpoint).check("holds_checkpoint");
    if (!hasExpired(checkpoint.manifest())) {
      sql.about(checkpoint.manifest()).check("holds_batch");
    }
  }

  void write(Summary summary) {
    Manifest manifest = summary.checkpoint().manifest();
    try {
      insert(
          sql.after(summary.previous())
              .about(manifest)
              .with("counts_expire", countsExpire(summary)),
          "summaries",
          summary.rows(),
          summary.checkpoint().sequence() + "/" + summary.previous().id(),
          () -> sql.after(summary.checkpoint()).check("holds_checkpoint"));
    } catch (Problem problem) {
      if (problem.reason().equals(ClickHouse.TOO_LARGE)) {
        limit.shrinkBelow(summary.rows().size());
      }
      throw problem;
    }
    holdsRows = true;
  }

  /** Looks for the checkpoint's batch, and gives a replica time to fetch it. */
  boolean findRows(Manifest manifest) {
    try {
      sql.about(manifest).check("holds_batch");
      holdsRows = true;
    } catch (Problem problem) {
      if (!Set.of(Statements.BEHIND, CONTENDED).contains(problem.reason())) {
        throw problem;
      }
    }
    return holdsRows;
  }

  boolean holdsRows() {
    return holdsRows;
  }

  /**
   * Inserts with a deduplication token. ClickHouse remembers a token after its rows were deleted,
   * and would silently drop new rows that use it. So until the first batch is stored, each insert
   * is read back, and repeated with the next token if it is missing. Competing ingesters try the
   * same tokens in the same order, so still only one succeeds. On replicated tables, missing rows
   * mean that another replica has them, unless the history is new.
   */
  private void insert(
      Statements statement, String table, NativeBlock rows, String token, Runnable readBack) {
    boolean mayBeStale = !sql.server().replicated() || token.equals("1/");
    for (int tried = 0; ; tried++) {
      statement.insert(table, rows, token + tried + "/" + cluster);
      try {
        if (!claimed) {
          readBack.run();
        }
        return;
      } catch (Problem problem) {
        if (!problem.reason().equals(Statements.BEHIND) || !mayBeStale || tried == MAX_TOKENS) {
          throw problem;
        }
      }
    }
  }

  /**
   * Until when the checkpoint's counts can be compared with the tables. It is 0 if some batches
   * before it were not counted, or were counted by schema 1.
   */
  private static long countsExpire(Summary summary) {
    Manifest manifest = summary.checkpoint().manifest();
    Manifest.Retention days = manifest.retention();
    return manifest.isOfSchema1() || manifest.batch() > summary.previous().manifest().batch() + 1
        ? 0
        : manifest.ingestedAt() + DAYS.toSeconds(Math.min(days.operations(), days.rollups()));
  }

  /** With an hour to spare, for clocks that differ. */
  static boolean hasExpired(Manifest manifest) {
    long expires = manifest.ingestedAt() + DAYS.toSeconds(manifest.retention().operations());
    return Instant.now().getEpochSecond() + 3600 >= expires;
  }
}
