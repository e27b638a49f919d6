package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.ingester.write.AttemptRows;
import io.fdblens.ingester.write.Futures;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits one batch while the next is read. It holds no more, so a slow store stops the reading.
 */
final class BatchWriter {
  static final String OVERTAKEN = "AnotherIngester";

  private static final Logger LOG = LoggerFactory.getLogger(BatchWriter.class);

  private final Store store;
  private final Status status;
  private final Executor executor;
  private Manifest last;
  private boolean claimed;
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

  /** Finishes the batch that a failure may have cut short. */
  BatchWriter(Store store, Status status, Executor executor) {
    this.store = store;
    this.status = status;
    this.executor = executor;
    this.last = store.recover(this::report);
  }

  /** The last batch that was submitted, which may not be stored yet. */
  Manifest last() {
    return last;
  }

  void submit(Manifest manifest, AttemptRows rows) {
    await();
    Manifest previous = last;
    boolean ours = claimed;
    last = manifest;
    claimed = true;
    status.writing(rows.bytes());
    writing = CompletableFuture.runAsync(() -> commit(previous, manifest, rows, ours), executor);
  }

  /**
   * A dead predecessor's last insert can still take the number of our first batch. Only a living
   * rival can take a later one.
   */
  private void commit(Manifest previous, Manifest manifest, AttemptRows rows, boolean ours) {
    try {
      if (!store.commit(previous, manifest, rows)) {
        throw ours
            ? new Problem(
                OVERTAKEN,
                "another ingester has taken over this cluster name; stop one of them, or give each cluster its own name")
            : new Problem("Contended", "another insert took batch " + manifest.batch() + " first");
      }
    } finally {
      status.writing(0);
    }
    report(manifest);
  }

  private void report(Manifest manifest) {
    status.stored(manifest);
    for (Gap gap : manifest.gaps()) {
      LOG.warn(
          "History gap ({}) from version {} to {}, {}{} records: {}",
          gap.reason(),
          gap.fromVersion(),
          gap.toVersion(),
          gap.counted() ? "" : "about ",
          gap.records(),
          gap.detail());
    }
  }

  /** Waits for the batch under way, and throws its failure. */
  void await() {
    Futures.await(writing);
  }
}
