package io.fdblens.ingester.source;

import com.google.common.util.concurrent.RateLimiter;
import io.fdblens.ingester.source.KeySpace.Page;
import java.time.Duration;

/**
 * Limits the rate at which bytes are read from the cluster. The client library fetches ahead of its
 * reader unless a limit on rows stops it. So pages are asked for in rows, and what it may have
 * fetched beyond a page is charged too.
 */
final class ReadBudget {
  /** The client holds one batch of 80 kB and has asked for the next. */
  private static final int FETCHED_AHEAD = 160_000;

  private final RateLimiter limiter;
  private final int maxPageBytes;
  private long rowBytes = 1000;
  private long unpaid;

  ReadBudget(long bytesPerTwoSeconds) {
    // With a warm-up period the limiter saves up no burst while it is idle.
    this.limiter = RateLimiter.create(bytesPerTwoSeconds / 2.0, Duration.ofMillis(1));
    this.maxPageBytes = (int) Math.min(KeySpace.PAGE_BYTES, bytesPerTwoSeconds / 16);
  }

  int pageBytes(int wanted) {
    return Math.min(wanted, maxPageBytes);
  }

  /** About as many as fill a page, judging by the last full one. */
  int pageRows() {
    return (int) (1 + maxPageBytes / rowBytes);
  }

  void charge(long bytes) {
    unpaid += bytes;
  }

  void charge(Page page, int rowsAskedFor) {
    unpaid += page.bytes();
    if (page.more() && rowsAskedFor > 1) {
      rowBytes = Math.max(1, page.bytes() / page.rows().size());
      unpaid += Math.min(FETCHED_AHEAD, (rowsAskedFor - page.rows().size()) * rowBytes);
    }
  }

  /** Waits until what was read is paid for. Do it between transactions, which last five seconds. */
  void settle() {
    if (unpaid > 0) {
      // The limiter makes each call wait for the one before it.
      limiter.acquire((int) Math.min(unpaid, Integer.MAX_VALUE));
      limiter.acquire();
      unpaid = 0;
    }
  }
}
