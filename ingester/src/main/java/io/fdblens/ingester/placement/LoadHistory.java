package io.fdblens.ingester.placement;

import io.fdblens.ingester.source.ClusterStatus;
import io.fdblens.ingester.source.ClusterStatus.Counter;
import io.fdblens.ingester.source.ClusterStatus.StorageServer;
import io.fdblens.ingester.source.ClusterStatus.Transactions;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes how much the cluster's own counters grew between one reading of its status and the next.
 */
final class LoadHistory {
  private static final String TABLE = "load_history";

  /**
   * FoundationDB reports rates over about this time. They are used for a server that is new or has
   * restarted, whose totals cannot be compared.
   */
  private static final double RATE_SECONDS = 5;

  private final PlacementStore store;
  private @Nullable ClusterStatus previous;
  private long previousAt;

  record ClusterRow(long eventTime, double seconds, long started, long committed) {}

  record ServerRow(
      long eventTime,
      long server,
      double seconds,
      double queries,
      double readBytes,
      double mutations,
      double writeBytes,
      double cpu,
      double diskBusy,
      long queueBytes) {}

  LoadHistory(PlacementStore store) {
    this.store = store;
  }

  void add(ClusterStatus status, long now) {
    Map<Long, StorageServer> earlier = new HashMap<>();
    if (previous == null && !status.servers().isEmpty()) {
      // This row has no load. It tells a later run when the map was last known to be right.
      store.add(TABLE, new ClusterRow(now, 0, 0, 0));
    }
    if (previous != null && now > previousAt) {
      previous.servers().forEach(server -> earlier.put(server.id(), server));
      if (previous.generation() == status.generation()) {
        addTransactions(previous.transactions(), status.transactions(), now);
      }
    }
    status.servers().forEach(server -> addServer(earlier.get(server.id()), server, now));
    previous = status;
    previousAt = now;
  }

  private void addTransactions(
      @Nullable Transactions before, @Nullable Transactions after, long now) {
    if (before != null && after != null) {
      long started = after.started() - before.started();
      long committed = after.committed() - before.committed();
      if (started >= 0 && committed >= 0) {
        store.add(TABLE, new ClusterRow(now, (double) (now - previousAt), started, committed));
      }
    }
  }

  private void addServer(@Nullable StorageServer before, StorageServer after, long now) {
    StorageServer base =
        before != null
                && before.queries().total() <= after.queries().total()
                && before.mutations().total() <= after.mutations().total()
            ? before
            : null;
    ToDoubleFunction<Function<StorageServer, Counter>> gain =
        counter ->
            base == null
                ? counter.apply(after).perSecond() * RATE_SECONDS
                : (double) Math.max(0, counter.apply(after).total() - counter.apply(base).total());
    store.add(
        TABLE,
        new ServerRow(
            now,
            after.id(),
            base == null ? RATE_SECONDS : (double) (now - previousAt),
            gain.applyAsDouble(StorageServer::queries),
            gain.applyAsDouble(StorageServer::readBytes),
            gain.applyAsDouble(StorageServer::mutations),
            gain.applyAsDouble(StorageServer::writeBytes),
            after.cpu(),
            after.diskBusy(),
            after.queueBytes()));
  }
}
