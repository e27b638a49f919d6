package io.fdblens.ingester.placement;

import com.google.common.collect.Multiset;
import io.fdblens.ingester.source.ClusterStatus.StorageServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes each storage server's address, locality and share of the shards when they change. */
final class ServerHistory {
  /** A share that has changed by less is not written again. */
  private static final double TOLERANCE = 0.05;

  private final PlacementStore store;
  private final long renewalSeconds;
  private final Map<Long, StorageServer> listed = new HashMap<>();
  private final Map<Long, Row> written = new HashMap<>();

  record Row(
      long server,
      long fromTime,
      String address,
      Map<String, String> locality,
      double shardShare,
      double evenShare) {}

  ServerHistory(PlacementStore store, long renewalSeconds) {
    this.store = store;
    this.renewalSeconds = renewalSeconds;
  }

  /** The status leaves out a server that is down, which keeps its last address. */
  void listed(List<StorageServer> servers) {
    servers.forEach(server -> listed.put(server.id(), server));
  }

  boolean knowsAll(Iterable<Long> servers) {
    for (long id : servers) {
      if (!listed.containsKey(id) && !written.containsKey(id)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Writes the servers that have changed. The multiset has a server's id once for each of the
   * shards that it holds.
   */
  void write(Multiset<Long> replicas, int shards, long time) {
    double even = (double) replicas.size() / Math.max(1, shards * replicas.elementSet().size());
    Map<Long, Double> shares = new HashMap<>();
    listed.keySet().forEach(id -> shares.put(id, 0.0));
    replicas.forEachEntry((id, count) -> shares.put(id, (double) count / shards));
    shares.forEach(
        (id, share) -> {
          StorageServer server = listed.get(id);
          Row last = written.get(id);
          long from = last == null ? time : Math.max(time, last.fromTime() + 1);
          Row row =
              server == null
                  ? new Row(id, from, "", Map.of(), share, even)
                  : new Row(id, from, server.address(), server.locality(), share, even);
          boolean renews = last != null && share > 0 && time - last.fromTime() >= renewalSeconds;
          if (last == null || renews || differs(last, row)) {
            written.put(id, row);
            store.add("server_history", row);
          }
        });
  }

  private static boolean differs(Row last, Row next) {
    return !last.address().equals(next.address())
        || !last.locality().equals(next.locality())
        || Math.abs(last.shardShare() - next.shardShare()) > TOLERANCE * last.shardShare()
        || (next.shardShare() > 0
            && Math.abs(last.evenShare() - next.evenShare()) > TOLERANCE * last.evenShare());
  }
}
