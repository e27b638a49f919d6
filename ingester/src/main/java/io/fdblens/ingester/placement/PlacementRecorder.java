package io.fdblens.ingester.placement;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.source.KeySpace;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when to read the shard map and the status. It works in small steps between the batches,
 * and a failure here never stops them. Times are Unix seconds.
 */
public final class PlacementRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(PlacementRecorder.class);

  /**
   * FoundationDB changes this key whenever it moves a shard, so the map need not be read until
   * then.
   */
  private static final byte[] LAST_MOVE = KeyText.parse("\\xff/moveKeysLock/Write");

  private static final byte[] LAST_TENANT_CHANGE = KeyText.parse("\\xff/tenant/lastModification");

  private static final long CHECK_SECONDS = 10;
  private static final long STATUS_SECONDS = 30;
  private static final long IDLE_STATUS_SECONDS = 120;
  private static final long RETRY_SECONDS = 60;

  /**
   * Passes over the map are spaced so that they read at most this, and at most an eighth of the
   * read budget.
   */
  private static final long BYTES_PER_SECOND = 100_000;

  private static final int BUDGET_DIVISOR = 8;

  /**
   * The first map is dated back by this many seconds. Views place a five-minute bucket of keys at
   * its middle, which can come before the first attempt.
   */
  private static final long FIRST_MAP_MARGIN = 300;

  private final KeySpace source;
  private final Masks masks;
  private final PlacementStore store;
  private final LoadHistory load;
  private final LongSupplier oldestRecord;
  private final long renewalSeconds;
  private final int pageBytes;
  private ServerHistory servers;
  private @Nullable ShardHistory shards;
  private @Nullable ShardMapPass underWay;
  private @Nullable ShardMapPass finished;

  /** The values of {@link #LAST_MOVE} and {@link #LAST_TENANT_CHANGE} at the last pass. */
  private byte @Nullable [][] changeMarkers = new byte[0][];

  /** When the stored map was last known to be right, or 0 if there is none. */
  private long confirmedAt;

  private long passedAt;
  private long nextCheck;
  private long statusAt;
  private long retryAt;
  private boolean sawRecords;
  private String lastFailure = "";

  /** The first map is taken to hold since the oldest record in the buffer was written. */
  public PlacementRecorder(
      KeySpace source,
      Masks masks,
      ClickHouse clickHouse,
      String cluster,
      Spec spec,
      LongSupplier oldestRecord) {
    Spec.Retention days = spec.retention();
    // Placement is kept as long as the rollups of keys are.
    Duration retention =
        Duration.ofDays(Math.max(days.rollups(), Math.min(days.mutations(), days.operations())));
    this.source = source;
    this.masks = masks;
    this.oldestRecord = oldestRecord;
    store = new PlacementStore(clickHouse, cluster, retention);
    load = new LoadHistory(store);
    renewalSeconds = Math.min(Duration.ofDays(1).toSeconds(), retention.toSeconds() / 8);
    pageBytes = (int) Math.min(KeySpace.PAGE_BYTES, spec.readBudget().bytes() / BUDGET_DIVISOR);
    servers = new ServerHistory(store, renewalSeconds);
  }

  /** The status is read more often while the cluster is in use. */
  public void sawRecords() {
    sawRecords = true;
  }

  /** The map is read again, since other boundaries may now be hidden. */
  public void masksChanged() {
    changeMarkers = new byte[0][];
  }

  /** Reads what is due, at most one page of the map, and makes at most one insert. */
  public void step(long now) {
    if (now < retryAt) {
      return;
    }
    try {
      if (!store.hasWaitingRows()) {
        read(now);
      }
      if (store.hasWaitingRows()) {
        store.insertSome();
      }
    } catch (Problem problem) {
      startAgainLater(problem, now);
    }
  }

  /** Stores all that is due, for a capture or a single run. */
  public void finish(long now) {
    do {
      step(now);
    } while (underWay != null || store.hasWaitingRows());
  }

  private void read(long now) {
    if (underWay == null && now >= nextCheck) {
      check(now);
    }
    if (source.live() && now - statusAt >= (sawRecords ? STATUS_SECONDS : IDLE_STATUS_SECONDS)) {
      readStatus(now);
      if (finished != null) {
        servers.write(finished.replicas, finished.shards(), now);
      }
    } else if (underWay != null) {
      continuePass(underWay, now);
    }
  }

  private void check(long now) {
    nextCheck = now + CHECK_SECONDS;
    if (shards == null) {
      shards = new ShardHistory(store, renewalSeconds);
      store.read("confirmed_at", row -> confirmedAt = row.get("time").asLong());
    }
    if (now < confirmedAt) {
      // An older capture is loaded after a newer one.
      return;
    }
    byte[][] latest =
        source.read(
            snapshot -> new byte[][] {snapshot.get(LAST_MOVE), snapshot.get(LAST_TENANT_CHANGE)});
    if (!Arrays.deepEquals(latest, changeMarkers) || now - passedAt >= renewalSeconds / 4) {
      // The change happened between two checks, so the middle is the best guess.
      long changedAt =
          confirmedAt == 0
              ? Math.max(0, Math.min(now, oldestRecord.getAsLong()) - FIRST_MAP_MARGIN)
              : (confirmedAt + now) / 2;
      underWay = new ShardMapPass(source, masks, shards, changedAt, now);
      changeMarkers = latest;
      passedAt = now;
    }
    confirmedAt = now;
  }

  private void continuePass(ShardMapPass pass, long now) {
    if (pass.read(pageBytes)) {
      return;
    }
    underWay = null;
    finished = pass;
    lastFailure = "";
    // A step reads one page, and comes at most every two seconds.
    long pace = Math.min(BYTES_PER_SECOND, pageBytes / 2);
    nextCheck = Math.max(nextCheck, passedAt + pass.bytesRead() / pace);
    if (statusAt == 0 || !servers.knowsAll(pass.replicas.elementSet())) {
      readStatus(now);
    }
    servers.write(pass.replicas, pass.shards(), pass.changedAt);
  }

  private void readStatus(long now) {
    statusAt = now;
    sawRecords = false;
    source
        .status()
        .ifPresent(
            status -> {
              servers.listed(status.servers());
              load.add(status, now);
            });
  }

  private void startAgainLater(Problem problem, long now) {
    if (!problem.reason().equals(lastFailure)) {
      LOG.warn("The placement of keys is not being recorded: {}", problem.getMessage());
    }
    lastFailure = problem.reason();
    retryAt = now + RETRY_SECONDS;
    store.discardWaitingRows();
    servers = new ServerHistory(store, renewalSeconds);
    shards = null;
    underWay = null;
    statusAt = 0;
    masksChanged();
  }
}
