package io.fdblens.ingester.source;

import static java.util.Arrays.compareUnsigned;

import com.apple.foundationdb.KeySelector;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.ReadTransaction;
import com.apple.foundationdb.StreamingMode;
import com.apple.foundationdb.async.AsyncIterator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a cluster at batch priority, within a budget of bytes. It cannot write. */
public final class LiveCluster implements KeySpace {
  private final Connection connection;
  private final ReadBudget budget;

  public LiveCluster(Path clusterFile, long bytesPerTwoSeconds) {
    this.connection = new Connection(clusterFile, Duration.ofSeconds(10));
    this.budget = new ReadBudget(bytesPerTwoSeconds);
  }

  @Override
  public <T> T read(Function<Snapshot, T> reads) {
    budget.settle();
    return connection.run(
        transaction -> {
          transaction.options().setReadYourWritesDisable();
          transaction.options().setReadSystemKeys();
          transaction.options().setReadLockAware();
          transaction.options().setPriorityBatch();
          return reads.apply(new Reads(transaction.snapshot(), budget));
        });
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
