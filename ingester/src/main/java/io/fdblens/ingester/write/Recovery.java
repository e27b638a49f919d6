package io.fdblens.ingester.write;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.blame.Blame;
import io.fdblens.ingester.label.StoredName;
import io.fdblens.ingester.row.AttemptReader;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.summary.Kind;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Restores what an ingester knew from ClickHouse, and summarises the committed batches that have no
 * summary. After a crash that is one batch at most. After the summaries were deleted, or restored
 * to an older state than the attempts, it is all the batches since.
 */
public final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  /** Blame goes on from where it stood, whichever batch is being summarised. */
  private static final Set<Kind> NOT_OF_A_BATCH =
      Set.of(Kind.CHECKPOINT, Kind.BLAME, Kind.CONFLICT);

  private final HistoryStore store;
  private final BatchLimit limit;
  private final Map<Kind, Long> upgraded;
  private final Blame blame;
  private final SummaryBuilder summaries;

  /** Tells the listener of each batch that it finishes. */
  public Recovery(HistoryStore store, BatchLimit limit, Consumer<Manifest> whenFinished) {
    this.store = store;
    this.limit = limit;
    Checkpoint stored = store.checkpoint();
    checkFormat(stored.manifest());
    boolean mayBeUpgraded = stored.manifest().isOfSchema1() || stored.sequence() == 0;
    upgraded = mayBeUpgraded ? upgradedKinds(stored) : Map.of();
    blame = new Blame(blameProgress(stored));
    summaries = new SummaryBuilder(stored, blame, limit);
    checkRows(stored.manifest());
    restoreBlame(stored);
    for (Optional<Manifest> next = unfinished(); next.isPresent(); next = unfinished()) {
      finish(next.get());
      whenFinished.accept(next.get());
    }
    summaries.leaveOut(Set.of());
  }

  /** The summaries that follow the newest batch. */
  public SummaryBuilder summaries() {
    return summaries;
  }

  public List<StoredName> names() {
    return sql().readAll("names", in -> Json.read(in.string(), StoredName.class));
  }

  public RecentIds recentIds() {
    return readingAttempts()
        .with("batch", summaries.last().manifest().batch())
        .with("limit", RecentIds.MOST)
        .read(
            "recent_ids",
            in -> {
              RecentIds ids = new RecentIds();
              while (in.hasMore()) {
                ids.add(in.fixed(16));
              }
              return ids;
            });
  }

  private Statements sql() {
    return store.sql.after(summaries.last());
  }

  /**
   * The two tables are replicated apart, so a server with the newest checkpoint may still lack its
   * batch. A read of attempts must fail there, or it would silently miss rows.
   */
  private Statements readingAttempts() {
    return store.holdsRows() ? sql().about(summaries.last().manifest()) : sql();
  }

  /** The newest batch that schema 1 had derived into each kind of row. */
  private Map<Kind, Long> upgradedKinds(Checkpoint stored) {
    return store
        .sql
        .after(stored)
        .readAll("upgraded_kinds", in -> Map.entry(Kind.of(in.u8()), in.i64()))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Schema 1 may have stored blames beyond its checkpoint. */
  private Blame.Progress blameProgress(Checkpoint stored) {
    long blamed = upgraded.getOrDefault(Kind.BLAME, 0L);
    Blame.Progress progress = stored.blame();
    return blamed > progress.through()
        ? new Blame.Progress(progress.writersAfter(), blamed, 0)
        : progress;
  }

  private void restoreBlame(Checkpoint stored) {
    Statements held =
        readingAttempts()
            .with("after", stored.blame().writersAfter())
            .with("through", stored.finishedBatch());
    Queue<Blame.Mark> marks =
        new ArrayDeque<>(
            held.readAll("marks", in -> new Blame.Mark(in.i64(), in.string().latin1(), in.i64())));
    if (!marks.isEmpty()) {
      readRows(
          held.with("for_blame", true),
          (row, batch) -> {
            while (!marks.isEmpty() && marks.peek().batch() < batch) {
              blame.endBatch(marks.remove());
            }
            blame.add(row);
          });
      marks.forEach(blame::endBatch);
    }
  }

  private void checkRows(Manifest manifest) {
    if (!HistoryStore.hasExpired(manifest) && !store.findRows(manifest)) {
      LOG.warn(
          "The table attempts lacks batch {}, which the checkpoint counts: it was emptied, or restored to an older state than summaries. Reports say how many rows are missing",
          manifest.batch());
    }
  }

  private Optional<Manifest> unfinished() {
    return manifest(summaries.last().finishedBatch() + 1);
  }

  /** The manifest of this batch, or of the first one after it that is stored. */
  private Optional<Manifest> manifest(long batch) {
    Optional<Manifest> found =
        sql()
            .with("batch", batch)
            .readAll("next_manifest", in -> Json.read(in.string(), Manifest.class))
            .stream()
            .findAny();
    found.ifPresent(Recovery::checkFormat);
    return found;
  }

  /** A summary that is too large for one request is sent in pieces. */
  private void finish(Manifest manifest) {
    Checkpoint last = summaries.last();
    int done = last.manifest().batch() == manifest.batch() ? last.attemptsSummarised() : 0;
    summaries.leaveOut(
        upgraded.keySet().stream()
            .filter(kind -> !NOT_OF_A_BATCH.contains(kind))
            .filter(
                kind ->
                    manifest.isOfSchema1() && upgraded.getOrDefault(kind, 0L) >= manifest.batch())
            .collect(toSet()));
    int[] seen = {0};
    readRows(
        sql()
            .about(manifest)
            .with("after", manifest.batch() - 1)
            .with("through", manifest.batch())
            .with("for_blame", false),
        (row, batch) -> {
          if (seen[0] < done) {
            blame.add(row);
          } else {
            if (summaries.bytes() >= limit.bytes()) {
              store.write(summaries.piece(manifest, seen[0]));
            }
            summaries.add(row);
          }
          seen[0]++;
        });
    store.write(summaries.finish(manifest, false));
  }

  private static void readRows(Statements sql, ObjLongConsumer<AttemptRow> visitor) {
    sql.read(
        "attempt_rows",
        in -> {
          AttemptReader reader = new AttemptReader(in);
          while (in.hasMore()) {
            long batch = in.i64();
            visitor.accept(reader.next(), batch);
          }
          return true;
        });
  }

  private static void checkFormat(Manifest manifest) {
    if (manifest.format() > Manifest.FORMAT) {
      throw new Problem(
          Schema.TOO_NEW,
          "batch %d was written in format %d and this build knows only up to %d; upgrade fdblens"
              .formatted(manifest.batch(), manifest.format(), Manifest.FORMAT));
    }
  }
}
