package io.fdblens.ingester.summary;

import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.summary.KeyLog.Access;
import io.fdblens.ingester.summary.SummaryRow.Drawn;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Turns a batch's accesses in one period into rows. A busy key has rows of its own. The other
 * accesses are dealt into pools, each of which keeps one of them by reservoir sampling.
 *
 * <p>The first labels and tenants that it meets have pools of their own, so their totals are exact.
 * The rest share some, which bounds the rows however many there are.
 */
final class KeyRows {
  /** With its pools, about the most rows that a period gets. */
  static final int USUAL_MOST = 800;

  private static final int MAX_GROUPS = 48;
  private static final int POOLS_OF_A_GROUP = 8;
  private static final int SHARED_POOLS = 64;

  private record Busy(long key, int label, Dimensions dimensions) {}

  /** Shape, name and priority are left out. The access that is drawn has its own. */
  record Group(int label, Bytes tenant, Bytes datacenter, double sampleRate) {}

  private final Period period;
  private final LongSet busyKeys;
  private final Set<Group> ownGroups;
  private final SplittableRandom random;
  private final Map<Busy, SummaryRow> busy = new HashMap<>();
  private final Map<Group, List<SummaryRow>> pools = new HashMap<>();

  private KeyRows(Period period, BusyKeys known, SplittableRandom random) {
    this.period = period;
    this.busyKeys = known.endBatch();
    this.ownGroups = known.groups;
    this.random = random;
  }

  static void write(Period period, KeyLog log, SummaryBlock out) {
    // Seeded by what is known of the traffic, so that one capture always gives the same rows.
    long seed = period.bucket() << 32 ^ log.busyKeys.accesses() << 8 ^ period.kind().code;
    KeyRows rows = new KeyRows(period, log.busyKeys, new SplittableRandom(seed));
    log.forEach(rows::add);
    rows.busy.values().forEach(out::add);
    rows.pools.values().forEach(group -> group.forEach(pool -> out.add(rows.ranked(pool))));
  }

  private void add(Access access) {
    SummaryRow row = busyKeys.contains(access.hash()) ? ownRow(access) : pool(access);
    row.sampled++;
    row.bytes += access.bytes();
    row.time += access.latency();
    row.atomics += access.atomic() ? 1 : 0;
    row.slowest = row.slowest.max(access.latency(), access.id(), access.start());
  }

  private SummaryRow ownRow(Access access) {
    Dimensions dimensions = access.dimensions();
    return busy.computeIfAbsent(
        new Busy(access.hash(), access.label(), dimensions),
        unused -> {
          SummaryRow row = newRow(access.label(), dimensions);
          row.key = access.key();
          row.endKey = access.end();
          row.text = access.text();
          return row;
        });
  }

  private SummaryRow pool(Access access) {
    Dimensions of = access.dimensions();
    Group group = new Group(access.label(), of.tenant(), of.datacenter(), of.sampleRate());
    List<SummaryRow> rows = pools.get(group);
    if (rows == null && ownGroups.size() < MAX_GROUPS) {
      ownGroups.add(group);
    }
    boolean shared = rows == null && !ownGroups.contains(group);
    if (rows == null) {
      group = shared ? new Group(0, Bytes.EMPTY, of.datacenter(), of.sampleRate()) : group;
      rows = pools.computeIfAbsent(group, unused -> new ArrayList<>());
    }
    SummaryRow pool;
    if (rows.size() < (shared ? SHARED_POOLS : POOLS_OF_A_GROUP)) {
      pool =
          newRow(
              group.label(),
              new Dimensions(0, 0, 0, group.datacenter(), group.tenant(), group.sampleRate()));
      pool.code = rows.size() + 1;
      rows.add(pool);
    } else {
      pool = rows.get(random.nextInt(rows.size()));
    }
    if (random.nextLong(pool.sampled + 1) == 0) {
      pool.drawn = new Drawn(0, access.label(), of, access.key(), access.end());
    }
    pool.keys += access.isNewKey() ? 1 : 0;
    if (period.kind() == Kind.WRITE) {
      widen(pool, access.key());
    }
    return pool;
  }

  private static void widen(SummaryRow pool, Bytes key) {
    if (pool.sampled == 0 || key.compareTo(pool.firstKey) < 0) {
      pool.firstKey = key;
    }
    if (key.compareTo(pool.lastKey) > 0) {
      pool.lastKey = key;
    }
  }

  /** When pools merge, the least rank wins. A larger pool's tends to be less, in proportion. */
  private SummaryRow ranked(SummaryRow pool) {
    Drawn drawn = pool.drawn;
    float rank = (float) (random.nextExponential() / pool.sampled);
    pool.drawn = new Drawn(rank, drawn.label(), drawn.dimensions(), drawn.key(), drawn.end());
    return pool;
  }

  private SummaryRow newRow(int label, Dimensions dimensions) {
    SummaryRow row = new SummaryRow(period.kind(), period.step(), period.bucket(), dimensions);
    row.label = label;
    return row;
  }
}
