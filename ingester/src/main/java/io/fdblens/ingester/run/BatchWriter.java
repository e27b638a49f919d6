package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.ingester.write.Batch;
import io.fdblens.ingester.write.HistoryStore;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** Stores one batch while the next is read. It holds no more, so a slow store stops the reading. */
final class BatchWriter {
  static final String OVERTAKEN = "AnotherIngester";

  private final HistoryStore store;
  private final IngesterStatus status;
  private final Executor executor;
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

  BatchWriter(HistoryStore store, IngesterStatus status, Executor executor) {
    this.store = store;
    this.status = status;
    this.executor = executor;
  }

  void submit(Batch batch) {
    await();
    status.writing(batch.bytes());
    writing = CompletableFuture.runAsync(() -> write(batch), executor);
  }

  /**
   * If another insert took the number of our first batch, it may have been a dead predecessor's
   * last. If it took that of a later one, another ingester is running.
   */
  private void write(Batch batch) {
    try {
      store.write(batch);
    } catch (Problem problem) {
      throw problem.reason().equals(HistoryStore.CONTENDED) && store.isClaimed()
          ? new Problem(
              OVERTAKEN,
              "another ingester has taken over this cluster name; stop one of them, or give each cluster its own name")
          : problem;
    } finally {
      status.writing(0);
    }
    batch.release();
    status.traffic.add(batch.summary().estimates(), batch.manifest().names(), Instant.now());
    status.stored(batch.manifest());
  }

  /** Waits for the batch under way, and throws its failure. */
  void await() {
    try {
      writing.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }
}
