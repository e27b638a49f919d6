package io.fdblens.operator.reconcile;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ClickHouseState;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Polls ClickHouse for each resource on background threads, so that a server that never answers
 * delays only its own resources. Each resource has at most one poll under way.
 */
final class ClickHouseMonitor {
  /** How long a poll may take before the last answer stops counting. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** A shorter migration is not shown in the status: most only find that nothing is to be done. */
  private static final Duration SLOW_MIGRATION = Duration.ofSeconds(10);

  private static final int THREADS_PER_DATABASE = 4;

  /** Each database has a few threads, which end when they are idle. */
  private final LoadingCache<ClickHouseTarget, Executor> threads =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .build(CacheLoader.from(ClickHouseMonitor::newThreads));

  private final Map<ResourceID, Poller> pollers = new ConcurrentHashMap<>();
  private final ClickHouseReader reader = new ClickHouseReader();
  private final Consumer<ResourceID> wake;

  ClickHouseMonitor(Consumer<ResourceID> wake) {
    this.wake = wake;
  }

  /** Returns what was last seen, without waiting. */
  ClickHouseState latest(
      ResourceID id, ClickHouseTarget database, String cluster, boolean withTraffic) {
    Poller poller = pollers.get(id);
    if (poller == null || !poller.database.equals(database) || !poller.cluster.equals(cluster)) {
      poller = new Poller(id, database, cluster);
      pollers.put(id, poller);
      poller.withTraffic = withTraffic;
      poller.pollAfter(Duration.ZERO);
    }
    poller.withTraffic = withTraffic;
    return poller.latest();
  }

  /** Polls again within the delay, and then triggers a reconciliation. */
  void pollAgain(ResourceID id, Duration delay) {
    Poller poller = pollers.get(id);
    if (poller != null) {
      poller.pollAfter(delay);
    }
  }

  void forget(ResourceID id) {
    pollers.remove(id);
  }

  private static Executor newThreads() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            THREADS_PER_DATABASE,
            THREADS_PER_DATABASE,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("clickhouse-%d").build());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private final class Poller {
    final ResourceID id;
    final ClickHouseTarget database;
    final String cluster;
    volatile boolean withTraffic;
    private ClickHouseState state = ClickHouseState.NONE;
    private Instant due = Instant.MAX;
    private boolean polling;

    Poller(ResourceID id, ClickHouseTarget database, String cluster) {
      this.id = id;
      this.database = database;
      this.cluster = cluster;
    }

    synchronized ClickHouseState latest() {
      Instant migrationStart = reader.migrationStart(database);
      if (polling && migrationStart != null) {
        // The timeout counts from the end of the migration.
        due = Instant.now();
        return due.isAfter(migrationStart.plus(SLOW_MIGRATION)) ? state.migrating(due) : state;
      }
      if (polling
          && Instant.now().isAfter(due.plus(TIMEOUT))
          && state.schema().level() != CheckResult.Level.FAILED) {
        String message =
            "ClickHouse at %s does not answer; check the URL and that the server is up"
                .formatted(database.endpoint().url());
        state =
            ClickHouseState.failed(
                Instant.now(), CheckResult.failed("ClickHouseUnreachable", message));
      }
      return state;
    }

    synchronized void pollAfter(Duration delay) {
      Instant at = Instant.now().plus(delay);
      if (!polling && at.isBefore(due)) {
        due = at;
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
            .execute(() -> begin(at));
      }
    }

    /** The wait for a thread counts towards the timeout too. */
    private synchronized void begin(Instant at) {
      if (!polling && at.equals(due) && equals(pollers.get(id))) {
        polling = true;
        threads.getUnchecked(database).execute(this::run);
      }
    }

    private void run() {
      ClickHouseState seen = reader.read(database, cluster, withTraffic, latest());
      synchronized (this) {
        state = seen;
        polling = false;
        due = Instant.MAX;
      }
      wake.accept(id);
    }
  }
}
