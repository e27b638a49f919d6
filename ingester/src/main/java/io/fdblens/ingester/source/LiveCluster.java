package io.fdblens.ingester.source;

import static java.util.Arrays.compareUnsigned;

import com.apple.foundationdb.KeySelector;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.ReadTransaction;
import com.apple.foundationdb.StreamingMode;
import com.apple.foundationdb.async.AsyncIterator;
import com.google.common.util.concurrent.RateLimiter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a cluster at batch priority, within a budget of bytes. It cannot write. */
public final class LiveCluster implements KeySpace {
  private final Connection connection;
  private final RateLimiter budget;
  private final int maxPageBytes;
  private long unpaid;

  public LiveCluster(Path clusterFile, long bytesPerTwoSeconds) {
    this.connection = new Connection(clusterFile, Duration.ofSeconds(10));
    // With a warm-up period the limiter saves up no burst while it is idle.
    this.budget = RateLimiter.create(bytesPerTwoSeconds / 2.0, Duration.ofMillis(1));
    this.maxPageBytes = (int) Math.min(PAGE_BYTES, bytesPerTwoSeconds / 16);
  }

  @Override
  public <T> T read(Function<Snapshot, T> reads) {
    // Waiting happens between transactions, since one lasts only five seconds. The limiter makes
    // each call wait for the call before it, so the second call settles the first.
    if (unpaid > 0) {
      budget.acquire((int) Math.min(unpaid, Integer.MAX_VALUE));
      budget.acquire();
      unpaid = 0;
    }
    return connection.run(
        transaction -> {
          transaction.options().setReadYourWritesDisable();
          transaction.options().setReadSystemKeys();
          transaction.options().setReadLockAware();
          transaction.options().setPriorityBatch();
          return reads.apply(new Reads(transaction.snapshot(), maxPageBytes, b -> unpaid += b));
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

  /** A transaction as a snapshot. It reports the bytes that it reads. */
  record Reads(ReadTransaction transaction, int maxPageBytes, LongConsumer meter)
      implements Snapshot {
    @Override
    public long version() {
      return transaction.getReadVersion().join();
    }

    @Override
    public Page range(byte[] begin, byte[] end, int maxRows, int maxBytes) {
      int limit = maxRows == Integer.MAX_VALUE ? ReadTransaction.ROW_LIMIT_UNLIMITED : maxRows;
      AsyncIterator<KeyValue> rows =
          transaction.getRange(begin, end, limit, false, StreamingMode.WANT_ALL).iterator();
      try {
        Page page = Pages.take(rows, maxRows, Math.min(maxBytes, maxPageBytes));
        meter.accept(page.bytes());
        return page;
      } finally {
        rows.cancel();
      }
    }

    @Override
    public byte @Nullable [] firstKey(byte[] begin, byte[] end) {
      return within(KeySelector.firstGreaterOrEqual(begin), begin, end);
    }

    @Override
    public byte @Nullable [] lastKey(byte[] begin, byte[] end) {
      return within(KeySelector.lastLessThan(end), begin, end);
    }

    private byte @Nullable [] within(KeySelector selector, byte[] begin, byte[] end) {
      byte[] key = transaction.getKey(selector).join();
      return compareUnsigned(begin, key) <= 0 && compareUnsigned(key, end) < 0 ? key : null;
    }
  }
}
