package io.fdblens.ingester.source;

import static java.util.Arrays.compareUnsigned;

import com.apple.foundationdb.FDBException;
import com.apple.foundationdb.KeySelector;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.ReadTransaction;
import com.apple.foundationdb.StreamingMode;
import com.apple.foundationdb.async.AsyncIterator;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cluster within a budget of bytes. It cannot write. It reads at batch priority, which the
 * cluster starves first when it is overloaded. Since that is when profiles are needed most, it then
 * goes on at default priority, within a part of the budget.
 */
public final class LiveCluster implements KeySpace {
  public static final int THROTTLED_BUDGET_DIVISOR = 4;
  private static final int BATCH_TRANSACTION_THROTTLED = 1051;
  private static final Duration BATCH_PATIENCE = Duration.ofSeconds(3);
  private static final Duration THROTTLE_CHECK = Duration.ofSeconds(10);

  private final FdbConnection connection;
  private final ReadBudget budget;
  private final ReadBudget throttledBudget;
  private boolean throttled;
  private long checkedAt;

  /** No read version was given at batch priority. */
  private static final class Starved extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  public LiveCluster(Path clusterFile, long bytesPerTwoSeconds) {
    this.connection = new FdbConnection(clusterFile, Duration.ofSeconds(10));
    this.budget = new ReadBudget(bytesPerTwoSeconds);
    this.throttledBudget = new ReadBudget(bytesPerTwoSeconds / THROTTLED_BUDGET_DIVISOR);
  }

  @Override
  public <T> T read(Function<Snapshot, T> reads) {
    budget.settle();
    throttledBudget.settle();
    if (throttled && System.nanoTime() - checkedAt > THROTTLE_CHECK.toNanos()) {
      checkThrottling();
    }
    if (throttled) {
      return read(reads, false);
    }
    try {
      return read(reads, true);
    } catch (Starved starved) {
      T result = read(reads, false);
      // A recovery holds up read versions too.
      checkThrottling();
      return result;
    }
  }

  private <T> T read(Function<Snapshot, T> reads, boolean atBatchPriority) {
    return connection.run(
        transaction -> {
          transaction.options().setReadYourWritesDisable();
          transaction.options().setReadSystemKeys();
          transaction.options().setReadLockAware();
          if (atBatchPriority) {
            transaction.options().setPriorityBatch();
            awaitReadVersion(transaction);
          }
          return reads.apply(
              new Reads(transaction.snapshot(), atBatchPriority ? budget : throttledBudget));
        });
  }

  /** Any other failure comes again with the first read, and is retried there. */
  private static void awaitReadVersion(ReadTransaction transaction) {
    boolean starved =
        transaction
            .getReadVersion()
            .handle(
                (version, failure) ->
                    failure != null
                        && Throwables.getRootCause(failure) instanceof FDBException refusal
                        && refusal.getCode() == BATCH_TRANSACTION_THROTTLED)
            .completeOnTimeout(true, BATCH_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (starved) {
      throw new Starved();
    }
  }

  private void checkThrottling() {
    throttled = connection.isBatchLimited().orElse(false);
    checkedAt = System.nanoTime();
  }

  @Override
  public boolean throttled() {
    return throttled;
  }

  @Override
  public Optional<ClusterStatus> status() {
    try {
      byte[] document = connection.statusDocument();
      (throttled ? throttledBudget : budget).charge(document.length);
      return Optional.of(ClusterStatus.parse(document));
    } catch (CompletionException | IOException unanswered) {
      return Optional.empty();
    }
  }

  @Override
  public boolean live() {
    return true;
  }

  @Override
  public void close() {
    connection.close();
  }

  /** A transaction as a snapshot. It charges what it reads to the budget. */
  record Reads(ReadTransaction transaction, ReadBudget budget) implements Snapshot {
    @Override
    public long version() {
      return transaction.getReadVersion().join();
    }

    @Override
    public Page range(byte[] begin, byte[] end, int maxRows, int maxBytes) {
      int limit = Math.min(maxRows, budget.pageRows());
      AsyncIterator<KeyValue> rows =
          transaction.getRange(begin, end, limit, false, StreamingMode.WANT_ALL).iterator();
      try {
        Page page = Pages.take(rows, limit, budget.pageBytes(maxBytes));
        budget.charge(page, limit);
        return page;
      } finally {
        rows.cancel();
      }
    }

    @Override
    public byte @Nullable [] firstKey(byte[] begin, byte[] end) {
      byte[] key = transaction.getKey(KeySelector.firstGreaterOrEqual(begin)).join();
      return compareUnsigned(key, end) < 0 ? key : null;
    }
  }
}
