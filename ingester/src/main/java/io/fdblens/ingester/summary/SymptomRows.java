package io.fdblens.ingester.summary;

import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds each attempt's symptoms, and sums the time and bytes that they cost in buckets of 10 s. A
 * healthy attempt has none, so these rows are few. Times are microseconds.
 */
final class SymptomRows {
  private static final long LARGE_WRITE_BYTES = 1_000_000;
  private static final long LARGE_SCAN_BYTES = 100_000;
  private static final long SERIAL_READS = 20;

  /** FoundationDB's manual advises values of up to 10 kB. */
  private static final long LARGE_VALUE_BYTES = 10_240;

  /** Half of the time that a transaction may live. */
  private static final long LONG = 2_500_000;

  private static final long IDLE = 50_000;
  private static final long SLOW_READ_VERSION = 50_000;
  private static final long SLOW_READ = 100_000;
  private static final long SLOW_COMMIT = 200_000;

  /** A wait is singled out only if it is this many times the attempt's other waits. */
  private static final int DOMINANT = 3;

  private static final int DIRECTORY_METADATA = 0xfe;

  /**
   * Errors that are no symptom. Conflicts have findings of their own, and 1025 and 1101 mean that
   * the application cancelled.
   */
  private static final Set<Integer> NO_FAILURE = Set.of(0, Event.NOT_COMMITTED, 1025, 1101);

  private record Series(
      Symptom symptom,
      long bucket,
      Dimensions dimensions,
      int label,
      int error,
      Bytes key,
      Bytes end) {}

  private final Map<Series, SummaryRow> rows = new HashMap<>();

  void add(AttemptRow attempt) {
    long versionWait = 0;
    long commitWait = 0;
    long bytesRead = 0;
    Operation slowestRead = null;
    for (Operation operation : attempt.operations()) {
      if (operation.type() == EventType.GET_VERSION) {
        versionWait += operation.latency();
      } else if (operation.type() == EventType.COMMIT) {
        commitWait += operation.latency();
      } else if (operation.type().reads()) {
        bytesRead += operation.size();
        if (slowestRead == null || operation.latency() > slowestRead.latency()) {
          slowestRead = operation;
        }
      }
    }
    boolean scansMuch = bytesRead >= LARGE_SCAN_BYTES && addLargeScans(attempt);
    if (!scansMuch && slowestRead != null && slowestRead.latency() >= SLOW_READ) {
      long wait = slowestRead.latency();
      count(row(Symptom.SLOW_READ, attempt, slowestRead.label(), 0), attempt, wait, wait);
    }
    addOfTime(attempt, versionWait);
    addOfReads(attempt, Math.max(0, attempt.totals().duration() - versionWait - commitWait));
    addOfCommit(attempt, commitWait);
  }

  /** The 5 s that a transaction may live begin when it has its read version. */
  private void addOfTime(AttemptRow attempt, long versionWait) {
    Totals totals = attempt.totals();
    long waiting = totals.duration() - totals.idle();
    long age = totals.duration() - versionWait;
    int error = attempt.outcome().error();
    if (versionWait >= SLOW_READ_VERSION && versionWait >= DOMINANT * (waiting - versionWait)) {
      count(Symptom.SLOW_READ_VERSION, attempt, versionWait, versionWait);
    }
    if (age >= LONG) {
      SummaryRow row = row(Symptom.LONG, attempt, attempt.label(), error);
      count(row, attempt, age, age).waiting += Math.max(0, age - totals.idle());
      return;
    }
    if (totals.idle() >= IDLE && totals.idle() >= DOMINANT * waiting) {
      count(Symptom.IDLE, attempt, totals.idle(), totals.idle());
    }
    if (error != 0 && !NO_FAILURE.contains(error)) {
      SummaryRow row = row(Symptom.ERROR, attempt, attempt.label(), error);
      count(row, attempt, totals.duration(), totals.duration());
    }
  }

  private void addOfReads(AttemptRow attempt, long readingTime) {
    Totals totals = attempt.totals();
    if (totals.serialReads() >= SERIAL_READS) {
      count(Symptom.SERIAL_READS, attempt, readingTime, totals.serialReads());
    }
    if (totals.directoryReads() > 0 && !changesDirectories(attempt)) {
      long lookups = totals.directoryReads();
      long time = readingTime * lookups / Math.max(lookups, totals.reads());
      count(Symptom.DIRECTORY_LOOKUP, attempt, time, lookups);
    }
  }

  private static boolean changesDirectories(AttemptRow attempt) {
    return attempt.mutations().stream()
        .anyMatch(write -> !write.key().isEmpty() && write.key().at(0) == DIRECTORY_METADATA);
  }

  private void addOfCommit(AttemptRow attempt, long commitWait) {
    Totals totals = attempt.totals();
    if (totals.writeBytes() >= LARGE_WRITE_BYTES) {
      count(Symptom.LARGE_WRITE, attempt, commitWait, totals.writeBytes()).bytes +=
          totals.writeBytes();
    } else {
      addLargeValues(attempt);
      if (commitWait >= SLOW_COMMIT) {
        count(Symptom.SLOW_COMMIT, attempt, commitWait, commitWait);
      }
    }
    if (totals.wideClears() > 0) {
      count(Symptom.WIDE_CLEAR, attempt, commitWait, totals.wideClears());
    }
  }

  private void addLargeValues(AttemptRow attempt) {
    for (Write write : attempt.mutations()) {
      if (write.valueSize() > LARGE_VALUE_BYTES) {
        SummaryRow row = row(Symptom.LARGE_VALUE, attempt, write.label(), 0);
        count(row, attempt, 0, write.valueSize()).bytes += write.valueSize();
      }
    }
  }

  /** Returns whether there were any. */
  private boolean addLargeScans(AttemptRow attempt) {
    List<Operation> operations = attempt.operations();
    long[] bytes = new long[operations.size()];
    long[] times = new long[operations.size()];
    for (Operation fetch : operations) {
      if (fetch.type().readsRange()) {
        bytes[fetch.firstFetch()] += fetch.size();
        times[fetch.firstFetch()] += fetch.latency();
      }
    }
    boolean found = false;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= LARGE_SCAN_BYTES) {
        Operation scan = operations.get(i);
        SummaryRow row =
            row(Symptom.LARGE_SCAN, attempt, scan.label(), 0, scan.key().copy(), scan.end().copy());
        row.text = scan.text().copy();
        count(row, attempt, times[i], Math.min(bytes[i], 0xffffffffL)).bytes += bytes[i];
        found = true;
      }
    }
    return found;
  }

  private SummaryRow count(Symptom symptom, AttemptRow attempt, long time, long size) {
    return count(row(symptom, attempt, attempt.label(), 0), attempt, time, size);
  }

  /** The attempt of the greatest size is kept as the example. */
  private static SummaryRow count(SummaryRow row, AttemptRow attempt, long time, long size) {
    row.sampled++;
    row.time += time;
    row.largest = row.largest.max(size, attempt.id(), attempt.start());
    return row;
  }

  private SummaryRow row(Symptom symptom, AttemptRow attempt, int label, int error) {
    return row(symptom, attempt, label, error, Bytes.EMPTY, Bytes.EMPTY);
  }

  private SummaryRow row(
      Symptom symptom, AttemptRow attempt, int label, int error, Bytes key, Bytes end) {
    long bucket = SummaryRow.bucket(attempt.start(), Rollups.STEP);
    return rows.computeIfAbsent(
        new Series(symptom, bucket, attempt.dimensions(), label, error, key, end),
        unused -> {
          SummaryRow row = new SummaryRow(Kind.SYMPTOM, Rollups.STEP, bucket, attempt.dimensions());
          row.code = symptom.code;
          row.label = label;
          row.errorCode = error;
          row.key = key;
          row.endKey = end;
          return row;
        });
  }

  int openRows() {
    return rows.size();
  }

  void write(SummaryBlock out) {
    rows.values().forEach(out::add);
    rows.clear();
  }
}
