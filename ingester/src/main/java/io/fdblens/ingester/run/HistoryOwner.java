package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.Progress;

/**
 * Keeps one database's rows out of another's history. Any ingester may carry a history on with the
 * same database. Only the resource that wrote the last batch may carry it on with another, as after
 * a rebuild, unless {@code takeOverFrom} names the database that the history has now.
 */
final class HistoryOwner {
  /** What {@code takeOverFrom} calls a database that has no id. */
  private static final String NO_ID = "unknown";

  private HistoryOwner() {}

  /** Returns the owner to record with the next batches. Throws if the history is someone else's. */
  static String check(IngestConfig config, Manifest last, Poll now, boolean live) {
    Progress stored = last.progress();
    if (last.batch() == 0
        || Start.sameDatabase(stored.databaseId(), stored.position(), now, live)) {
      return config.owner().isEmpty() ? stored.owner() : config.owner();
    }
    String storedId = stored.databaseId().isEmpty() ? NO_ID : stored.databaseId();
    if (stored.owner().equals(config.owner()) || storedId.equals(config.spec().takeOverFrom())) {
      return config.owner();
    }
    throw new Problem(
        Heartbeat.NAME_TAKEN,
        "the cluster name %s holds the history of another FoundationDB database; choose another clusterName, or to add this database to that history, set takeOverFrom: '%s' in the spec"
            .formatted(config.cluster(), storedId));
  }
}
