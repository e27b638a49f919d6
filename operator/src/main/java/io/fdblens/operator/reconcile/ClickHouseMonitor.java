package io.fdblens.operator.reconcile;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.cache.RemovalListener;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ClickHouseState;
import io.fdblens.operator.status.PeakTraffic;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Migrates schemas and reads heartbeats away from the reconciling threads, so that a server that
 * never answers holds up only its own resources. Each resource has at most one look under way.
 */
final class ClickHouseMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(ClickHouseMonitor.class);

  /** How long a look may take before the last answer stops counting. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** A shorter migration is not shown in the status: most only find that nothing is to be done. */
  private static final Duration SLOW_MIGRATION = Duration.ofSeconds(10);

  private static final int THREADS_PER_DATABASE = 4;

  /**
   * @param endpoint with the resource's own login, which reads the heartbeats
   * @param schemaLogin the same database, with the login that migrates it
   * @param migrates false for a suspended resource, since that would stop its ingester and start no
   *     other
   */
  record Database(Endpoint endpoint, Endpoint schemaLogin, Topology topology, boolean migrates) {}

  /** Each database has a few threads, which end when they are idle. */
  private final LoadingCache<Database, Executor> threads =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .build(CacheLoader.from(ClickHouseMonitor::newThreads));

  private final Map<ResourceID, Poller> pollers = new ConcurrentHashMap<>();
  private final Consumer<ResourceID> wake;

  /** When each migration that is under way began. Its server has answered a first query. */
  private final Map<Database, Instant> migrating = new ConcurrentHashMap<>();

  /** Resources that share a database share its client and wait for one migration. */
  private final Cache<Database, ClickHouse> migrated =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .removalListener(
              (RemovalListener<Database, ClickHouse>)
                  gone -> Objects.requireNonNull(gone.getValue()).close())
          .build();

  ClickHouseMonitor(Consumer<ResourceID> wake) {
    this.wake = wake;
  }

  /** Returns what was last seen, without waiting. */
  ClickHouseState latest(ResourceID id, Database database, String cluster, boolean withTraffic) {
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

  /** Looks again after the delay or sooner, and then wakes the resource. */
  void pollAgain(ResourceID id, Duration delay) {
    Poller poller = pollers.get(id);
    if (poller != null) {
      poller.pollAfter(delay);
    }
  }

  void forget(ResourceID id) {
    pollers.remove(id);
  }

  private ClickHouseState poll(
      Database database, String cluster, boolean withTraffic, ClickHouseState before) {
    ClickHouse clickHouse = null;
    try {
      clickHouse =
          migrated.get(
              database,
              () -> {
                if (database.migrates()) {
                  migrate(database);
                }
                return new ClickHouse(database.endpoint());
              });
      List<Heartbeat> heartbeats = Heartbeat.latest(clickHouse, cluster);
      if (withTraffic && database.migrates() && !heartbeats.isEmpty()) {
        PeakTraffic traffic = PeakTraffic.read(clickHouse, cluster, heartbeats.get(0).lagSeconds());
        return before.answered(Instant.now(), heartbeats).with(traffic);
      }
      return database.migrates() || Schema.isCurrent(clickHouse)
          ? before.answered(Instant.now(), heartbeats)
          : before.answeredFromOlderSchema(Instant.now(), heartbeats);
    } catch (ExecutionException | RuntimeException e) {
      // The server may come back empty, and so need the schema again.
      migrated.asMap().remove(database, clickHouse);
      return ClickHouseState.failed(Instant.now(), explain(e));
    }
  }

  /** A migration can take minutes. The first query tells that apart from a silent server. */
  private void migrate(Database database) {
    try (ClickHouse clickHouse = new ClickHouse(database.schemaLogin())) {
      boolean unused = Schema.isCurrent(clickHouse);
      migrating.put(database, Instant.now());
      Schema.migrate(database.schemaLogin(), database.topology());
    } finally {
      migrating.remove(database);
    }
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

  private static CheckResult explain(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof Problem problem) {
        return CheckResult.failed(problem);
      }
    }
    LOG.warn("Cannot read heartbeats", failure);
    return CheckResult.failed(
        "ClickHouseError", "cannot read the heartbeats; see the operator's log");
  }

  private final class Poller {
    final ResourceID id;
    final Database database;
    final String cluster;
    volatile boolean withTraffic;
    private ClickHouseState state = ClickHouseState.NONE;
    private Instant due = Instant.MAX;
    private boolean polling;

    Poller(ResourceID id, Database database, String cluster) {
      this.id = id;
      this.database = database;
      this.cluster = cluster;
    }

    synchronized ClickHouseState latest() {
      Instant migrationStart = migrating.get(database);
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

    /** The wait for a thread counts against the patience too. */
    private synchronized void begin(Instant at) {
      if (!polling && at.equals(due) && equals(pollers.get(id))) {
        polling = true;
        threads.getUnchecked(database).execute(this::run);
      }
    }

    private void run() {
      ClickHouseState seen = poll(database, cluster, withTraffic, latest());
      synchronized (this) {
        state = seen;
        polling = false;
        due = Instant.MAX;
      }
      wake.accept(id);
    }
  }
}
