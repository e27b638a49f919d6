package io.fdblens.ingester.summary;

import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.summary.KeyLog.Access;
import io.fdblens.ingester.summary.SummaryRow.Drawn;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Turns a batch's key accesses in one period into rows. A busy key has rows of its own. Every other
 * access is added to a <em>pool</em> chosen at random: a row that has the sums of many keys, and
 * one of those keys, picked by reservoir sampling. So the pools show roughly where in the key space
 * the light traffic lies.
 *
 * <p>The first 48 combinations of label and tenant have pools of their own, so their totals are
 * exact. Later ones share pools, which bounds the number of rows.
 */
final class KeyRows {
  /** With its pools, about the most rows that a period gets. */
  static final int USUAL_MOST = 800;

  private static final int MAX_GROUPS = 48;
  private static final int POOLS_OF_A_GROUP = 8;
  private static final int SHARED_POOLS = 64;

  /** Shape, name and priority are left out. The access that is drawn has its own. */
  record Group(int label, Bytes tenant, Bytes datacenter, double sampleRate) {}

  private record Pools(Group group, int most, List<SummaryRow> rows) {}

  /** Where the accesses go that have one label and one set of dimensions. */
  private static final class Series {
    final Long2ObjectMap<SummaryRow> busyByHash = new Long2ObjectOpenHashMap<>(2);
    @Nullable Pools pools;
  }

  private final Period period;
  private final LongSet busyKeys;
  private final Set<Group> ownGroups;
  private final SplittableRandom random;
  private final Map<Dimensions, Int2ObjectMap<Series>> series = new HashMap<>();
  private final List<SummaryRow> busy = new ArrayList<>();
  private final Map<Group, Pools> pools = new HashMap<>();

  private KeyRows(Period period, BusyKeys known, SplittableRandom random) {
    this.period = period;
    this.busyKeys = known.endBatch();
    this.ownGroups = known.groups;
    this.random = random;
  }

  static void write(KeyLog log, SummaryBlock out) {
    Period period = log.period;
    // Seeded by what is known of the traffic, so that one capture always gives the same rows.
    long seed = period.bucket() << 32 ^ log.busyKeys.accesses() << 8 ^ period.kind().code;
    KeyRows rows = new KeyRows(period, log.busyKeys, new SplittableRandom(seed));
    for (Access access = log.new Access(); access.next(); ) {
      rows.add(access);
    }
    rows.busy.forEach(out::add);
    rows.pools.values().forEach(group -> group.rows.forEach(pool -> out.add(rows.ranked(pool))));
  }

  private void add(Access access) {
    Series of = seriesOf(access);
    SummaryRow row = busyKeys.contains(access.hash) ? ownRow(access, of) : pool(access, of);
    row.sampled++;
    row.bytes += access.bytes;
    row.time += access.latency;
    row.atomics += access.atomic ? 1 : 0;
    row.slowest = row.slowest.max(access.latency, access.attemptId, access.attemptStart);
  }

  private Series seriesOf(Access access) {
    return series
        .computeIfAbsent(access.dimensions, unused -> new Int2ObjectOpenHashMap<>(2))
        .computeIfAbsent(access.label, unused -> new Series());
  }

  private SummaryRow ownRow(Access access, Series of) {
    SummaryRow row = of.busyByHash.get(access.hash);
    if (row == null) {
      row = newRow(access.label, access.dimensions);
      row.key = access.key;
      row.endKey = access.end;
      row.text = access.text;
      of.busyByHash.put(access.hash, row);
      busy.add(row);
    }
    return row;
  }

  private SummaryRow pool(Access access, Series of) {
    if (of.pools == null) {
      of.pools = poolsOf(access.label, access.dimensions);
    }
    List<SummaryRow> rows = of.pools.rows;
    SummaryRow pool =
        rows.size() < of.pools.most ? addPool(of.pools) : rows.get(random.nextInt(rows.size()));
    if (random.nextInt((int) pool.sampled + 1) == 0) {
      pool.drawn = new Drawn(0, access.label, access.dimensions, access.key, access.end);
    }
    pool.keys += access.isNewKey ? 1 : 0;
    if (period.kind() == Kind.WRITE) {
      widen(pool, access.key);
    }
    return pool;
  }

  private Pools poolsOf(int label, Dimensions of) {
    Group own = new Group(label, of.tenant(), of.datacenter(), of.sampleRate());
    if (ownGroups.size() < MAX_GROUPS) {
      ownGroups.add(own);
    }
    boolean shared = !ownGroups.contains(own);
    return pools.computeIfAbsent(
        shared ? new Group(0, Bytes.EMPTY, of.datacenter(), of.sampleRate()) : own,
        group -> new Pools(group, shared ? SHARED_POOLS : POOLS_OF_A_GROUP, new ArrayList<>()));
  }

  private SummaryRow addPool(Pools to) {
    Group group = to.group;
    SummaryRow pool =
        newRow(
            group.label, new Dimensions(0, 0, 0, group.datacenter, group.tenant, group.sampleRate));
    to.rows.add(pool);
    pool.code = to.rows.size();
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

  /**
   * When ClickHouse merges two pools, it keeps the key with the lower rank. The rank is
   * exponentially distributed with the pool's size as its rate, so each pool's key survives in
   * proportion to that size (weighted reservoir sampling).
   */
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
