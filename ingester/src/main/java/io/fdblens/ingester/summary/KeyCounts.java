package io.fdblens.ingester.summary;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Write;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts the keys that attempts read, scanned and committed, in periods of five minutes, or of 10 s
 * where traffic is dense.
 */
final class KeyCounts {
  private static final int LONG_STEP = 300;
  private static final int REMEMBERED_PERIODS = 48;
  private static final long[] NO_FETCHES = {};
  private static final Set<MutationType> PLAIN_WRITES =
      EnumSet.of(
          MutationType.SET,
          MutationType.CLEAR,
          MutationType.SET_VERSIONSTAMPED_KEY,
          MutationType.SET_VERSIONSTAMPED_VALUE);

  private final Cache<Period, BusyKeys> recent =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(REMEMBERED_PERIODS).build();
  private final Map<Period, KeyLog> logs = new HashMap<>();

  /** The log that each kind of access went to last, which is nearly always the next one's too. */
  private final Map<Kind, KeyLog> lastLogs = new EnumMap<>(Kind.class);

  private int expectedRows;
  private long attempts;

  void add(AttemptRow attempt) {
    attempts++;
    List<Operation> operations = attempt.operations();
    long[] laterFetches = laterFetches(operations);
    for (int i = 0; i < operations.size(); i++) {
      Operation read = operations.get(i);
      if (read.type().reads() && read.firstFetch() == i) {
        boolean joined = laterFetches.length > 0;
        add(
            log(read.type().readsKey() ? Kind.READ : Kind.SCAN, attempt),
            attempt,
            read,
            read.size() + (joined ? laterFetches[2 * i] : 0),
            read.latency() + (joined ? laterFetches[2 * i + 1] : 0),
            false);
      }
    }
    if (attempt.outcome().committed() && !attempt.mutations().isEmpty()) {
      KeyLog log = log(Kind.WRITE, attempt);
      for (Write write : attempt.mutations()) {
        add(log, attempt, write, write.bytes(), 0, !PLAIN_WRITES.contains(write.type()));
      }
    }
  }

  /** For each operation, the bytes and the latency of its scan's later fetches. Empty if none. */
  private static long[] laterFetches(List<Operation> operations) {
    long[] sums = NO_FETCHES;
    for (int i = 0; i < operations.size(); i++) {
      Operation fetch = operations.get(i);
      if (fetch.firstFetch() != i) {
        sums = sums.length == 0 ? new long[2 * operations.size()] : sums;
        sums[2 * fetch.firstFetch()] += fetch.size();
        sums[2 * fetch.firstFetch() + 1] += fetch.latency();
      }
    }
    return sums;
  }

  private void add(
      KeyLog log, AttemptRow attempt, Keys keys, long bytes, long latency, boolean atomic) {
    log.add(attempts, attempt, keys, bytes, latency, atomic);
    if (log.size() <= KeyRows.USUAL_MOST) {
      // A row of 10 s is repeated at five minutes.
      expectedRows += attempt.keysSummarised() ? 2 : 1;
    }
  }

  private KeyLog log(Kind kind, AttemptRow attempt) {
    int step = attempt.keysSummarised() ? Rollups.STEP : LONG_STEP;
    long bucket = SummaryRow.bucket(attempt.start(), step);
    KeyLog log = lastLogs.get(kind);
    if (log == null || log.period.step() != step || log.period.bucket() != bucket) {
      log = logs.computeIfAbsent(new Period(kind, step, bucket), this::newLog);
      lastLogs.put(kind, log);
    }
    return log;
  }

  private KeyLog newLog(Period period) {
    BusyKeys previous = recent.getIfPresent(period.previous());
    return new KeyLog(
        period, recent.asMap().computeIfAbsent(period, unused -> new BusyKeys(previous)));
  }

  int expectedRows() {
    return expectedRows;
  }

  void write(SummaryBlock out) {
    logs.values().forEach(log -> KeyRows.write(log, out));
  }

  /** The rows that were written point into the logs, so call it once they are all encoded. */
  void release() {
    logs.values().forEach(KeyLog::release);
    logs.clear();
    lastLogs.clear();
    expectedRows = 0;
  }
}
