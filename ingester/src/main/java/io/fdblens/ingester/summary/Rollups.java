package io.fdblens.ingester.summary;

import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.row.Dimensions;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/**
 * Sums operations, mutations and attempts in buckets of 10 s. When too many rows are open they are
 * written, and the table adds up their pieces.
 */
final class Rollups {
  static final int STEP = 10;

  static final int MAX_OPEN_ROWS = 8192;

  // The flags in an attempt row's code.
  static final int COMMITTED = 1;
  private static final int MADE_GET = 2;
  private static final int MADE_GET_RANGE = 4;

  /**
   * The part of a row's key that an attempt's operations nearly always share, so that it is looked
   * up once for all of them.
   */
  private record Slice(long bucket, Dimensions dimensions) {}

  private final SummaryBlock out;
  private final Map<Slice, Long2ObjectMap<SummaryRow>> slices = new HashMap<>();
  private Slice slice = new Slice(-1, Dimensions.NONE);
  private Long2ObjectMap<SummaryRow> rows = new Long2ObjectOpenHashMap<>();
  private int openRows;

  Rollups(SummaryBlock out) {
    this.out = out;
  }

  void add(AttemptRow attempt) {
    int flags = attempt.outcome().committed() ? COMMITTED : 0;
    long bytesRead = 0;
    for (int i = 0; i < attempt.operations().size(); i++) {
      Operation operation = attempt.operations().get(i);
      addOperation(attempt, operation, operation.firstFetch() != i);
      EventType type = operation.type();
      flags |= type.readsKey() ? MADE_GET : type.readsRange() ? MADE_GET_RANGE : 0;
      bytesRead += type.reads() ? operation.size() : 0;
    }
    if (attempt.outcome().committed()) {
      long time = attempt.commitTime();
      for (Write write : attempt.mutations()) {
        count(Kind.MUTATION, attempt, time, write.label(), write.type().code(), 0).bytes +=
            write.bytes();
      }
    }
    addAttempt(attempt, flags, bytesRead);
  }

  private void addOperation(AttemptRow attempt, Operation operation, boolean continuesScan) {
    SummaryRow row =
        count(
            Kind.OPERATION,
            attempt,
            attempt.start() + operation.offset(),
            operation.label(),
            operation.type().code(),
            operation.error());
    row.events += continuesScan ? 1 : 0;
    row.bytes += operation.size();
    row.time += operation.latency();
    row.maxTime = Math.max(row.maxTime, operation.latency());
    row.histogram.add(operation.latency());
  }

  private void addAttempt(AttemptRow attempt, int flags, long bytesRead) {
    long start = attempt.start();
    SummaryRow row =
        count(Kind.ATTEMPT, attempt, start, attempt.label(), flags, attempt.outcome().error());
    Totals totals = attempt.totals();

    row.time += totals.duration();
    row.waiting += totals.duration() - totals.idle();
    row.histogram.add(totals.duration());
    row.slowest = row.slowest.max(totals.duration(), attempt.id(), start);

    row.reads += totals.reads();
    row.bytes += bytesRead;
    row.serialReads += totals.serialReads();
    if (bytesRead > 0) {
      row.mostRead = row.mostRead.max(Math.min(bytesRead, 0xffffffffL), attempt.id(), start);
    }

    row.mutations += totals.mutations();
    row.writeBytes += totals.writeBytes();
    if (totals.writeBytes() > 0) {
      row.largest = row.largest.max(totals.writeBytes(), attempt.id(), start);
    }
  }

  /** Counts one sample, and returns its row. */
  private SummaryRow count(
      Kind kind, AttemptRow attempt, long micros, int label, int code, int error) {
    if (openRows == MAX_OPEN_ROWS) {
      write();
    }
    long bucket = SummaryRow.bucket(micros, STEP);
    if (bucket != slice.bucket() || !attempt.dimensions().equals(slice.dimensions())) {
      slice = new Slice(bucket, attempt.dimensions());
      rows = slices.computeIfAbsent(slice, unused -> new Long2ObjectOpenHashMap<>(4));
    }
    long series = (long) label << 32 | (long) kind.code << 24 | (long) code << 16 | error;
    SummaryRow row = rows.get(series);
    if (row == null) {
      row = new SummaryRow(kind, STEP, bucket, attempt.dimensions());
      row.label = label;
      row.code = code;
      row.errorCode = error;
      rows.put(series, row);
      openRows++;
    }
    row.sampled++;
    return row;
  }

  int openRows() {
    return openRows;
  }

  void write() {
    slices.values().forEach(open -> open.values().forEach(out::add));
    slices.clear();
    slice = new Slice(-1, Dimensions.NONE);
    openRows = 0;
  }
}
