package io.fdblens.ingester.blame;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.row.AttemptRow;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * The losers and writers of one batch, filed in fixed periods of read versions. A loser is blamed
 * by the writers around its own period, so the result does not depend on where batches end.
 */
final class HeldBatch {
  /** A winner commits within a lifetime of its own read version, and of its loser's. */
  private static final long MARGIN = Loser.LIFETIME;

  private static final long PERIOD = 2 * MARGIN;

  /** A loser with no read version is filed here, where there are no writers. */
  private static final long NO_PERIOD = -2;

  /** About what the objects of a loser or a writer take during a search, and those of a log. */
  private static final int OVERHEAD = 150;

  /** For the objects of a read range during a search, which losers of one range share. */
  private static final long RANGE_OVERHEAD = 40;

  private final Long2ObjectMap<PackedLog> losers = new Long2ObjectOpenHashMap<>();

  /** Group n reaches from the middle of period n - 1 to the middle of period n. */
  private final Long2ObjectMap<PackedLog> writers = new Long2ObjectOpenHashMap<>();

  private int loserCount;
  private long bytes;

  void add(AttemptRow row) {
    long readVersion = row.outcome().readVersion();
    if (row.outcome().error() == Event.NOT_COMMITTED) {
      PackedLog log = log(losers, readVersion > 0 ? readVersion / PERIOD : NO_PERIOD);
      int before = log.size();
      int ranges = Loser.pack(row, log);
      bytes += OVERHEAD + log.size() - before + RANGE_OVERHEAD * ranges;
      loserCount++;
    }
    if (!row.mutations().isEmpty() || !row.otherWrites().isEmpty()) {
      PackedLog log = log(writers, (readVersion + MARGIN) / PERIOD);
      int before = log.size();
      Writer.pack(row, log);
      bytes += OVERHEAD + log.size() - before;
    }
  }

  private PackedLog log(Long2ObjectMap<PackedLog> logs, long period) {
    PackedLog log = logs.get(period);
    if (log == null) {
      log = new PackedLog();
      logs.put(period, log);
      bytes += OVERHEAD;
    }
    return log;
  }

  /** Call it after the last attempt. */
  void trim() {
    losers.values().forEach(PackedLog::trim);
    writers.values().forEach(PackedLog::trim);
  }

  /** The memory that it takes while it is searched. */
  long bytes() {
    return bytes;
  }

  int loserCount() {
    return loserCount;
  }

  int loserCount(long period) {
    return losers.get(period).entryCount();
  }

  /** In ascending order. */
  long[] periodsWithLosers() {
    long[] periods = losers.keySet().toLongArray();
    Arrays.sort(periods);
    return periods;
  }

  void addLosersTo(List<Loser> list, long period) {
    if (losers.containsKey(period)) {
      losers.get(period).readInto(list, Loser::new);
    }
  }

  /** Adds the writers that a loser of the period can have lost to. */
  void addWritersTo(List<Writer> list, long period) {
    for (long group = period; group <= period + 1; group++) {
      if (writers.containsKey(group)) {
        writers.get(group).readInto(list, Writer::new);
      }
    }
  }
}
