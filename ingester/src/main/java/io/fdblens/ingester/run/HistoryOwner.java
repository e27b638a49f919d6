package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.Progress;
import java.util.List;

/**
 * Decides whether this ingester may write under its cluster name, so that two databases never share
 * one history by accident.
 *
 * <p>Any ingester may continue a history from the same FoundationDB database. To continue it from
 * another database, as after a rebuild, the ingester must run for the resource that wrote the last
 * batch, or its {@code takeOverFrom} must name the history's database.
 */
final class HistoryOwner {
  /** The reason of an ingester that waits for another to stop. */
  static final String STANDBY = "Standby";

  /** What {@code takeOverFrom} calls a database that has no id. */
  private static final String NO_ID = "unknown";

  private HistoryOwner() {}

  static void checkNoOtherIngester(IngestConfig config, List<Heartbeat> heartbeats) {
    for (Heartbeat other : heartbeats) {
      if (other.fresh()
          && other.state() == Heartbeat.State.RUNNING
          && !other.instance().equals(config.instance())) {
        throw new Problem(
            STANDBY,
            "the ingester %s writes under the cluster name %s, or did until moments ago; if this lasts over a minute, stop it, or give each cluster its own name"
                .formatted(other.instance(), config.cluster()));
      }
    }
  }

  /** Returns the owner to record with the next batches. Throws if the history is someone else's. */
  static String check(IngestConfig config, Manifest last, Poll now, boolean live) {
    Progress stored = last.progress();
    if (last.batch() == 0
        || ResumePoint.sameDatabase(stored.databaseId(), stored.position(), now, live)) {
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
