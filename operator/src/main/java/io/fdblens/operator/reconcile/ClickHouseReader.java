package io.fdblens.operator.reconcile;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalListener;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ClickHouseState;
import io.fdblens.operator.status.PeakTraffic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a cluster's heartbeats and traffic, after migrating the schema on first use. It blocks. */
final class ClickHouseReader {
  private static final Logger LOG = LoggerFactory.getLogger(ClickHouseReader.class);

  /** When each migration that is under way began. Its server has answered a first query. */
  private final Map<ClickHouseTarget, Instant> migrating = new ConcurrentHashMap<>();

  /** Resources that share a database share its client and wait for one migration. */
  private final Cache<ClickHouseTarget, ClickHouse> migrated =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .removalListener(
              (RemovalListener<ClickHouseTarget, ClickHouse>)
                  gone -> Objects.requireNonNull(gone.getValue()).close())
          .build();

  /** Null unless this database is being migrated right now. */
  @Nullable Instant migrationStart(ClickHouseTarget database) {
    return migrating.get(database);
  }

  /** Throws nothing: a failure is part of the state. */
  ClickHouseState read(
      ClickHouseTarget database, String cluster, boolean withTraffic, ClickHouseState before) {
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
  private void migrate(ClickHouseTarget database) {
    try (ClickHouse clickHouse = new ClickHouse(database.schemaLogin())) {
      boolean unused = Schema.isCurrent(clickHouse);
      migrating.put(database, Instant.now());
      Schema.migrate(database.schemaLogin(), database.topology());
    } finally {
      migrating.remove(database);
    }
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
}
