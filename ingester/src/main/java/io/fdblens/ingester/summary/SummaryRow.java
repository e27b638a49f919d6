package io.fdblens.ingester.summary;

import com.google.common.collect.Comparators;
import io.fdblens.ingester.blame.BlamedConflict;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.List;

/**
 * A row of the summaries table while it is being summed. Its fields are the table's columns, which
 * migration 002 and {@code views/summaries.sql} explain. A kind leaves the fields of others at
 * zero.
 */
final class SummaryRow {
  /** About what one takes in memory, and encoded. */
  static final int BYTES = 300;

  /** The access that stands for a pool. */
  record Drawn(float rank, int label, Dimensions dimensions, Bytes key, Bytes end) {
    static final Drawn NONE = new Drawn(0, 0, Dimensions.NONE, Bytes.EMPTY, Bytes.EMPTY);
  }

  final Kind kind;
  final int step;
  final long bucket;
  final Dimensions dimensions;
  int label;
  int code;
  int errorCode;
  Bytes key = Bytes.EMPTY;
  Bytes endKey = Bytes.EMPTY;
  Dimensions winner = Dimensions.NONE;
  Bytes id = Bytes.EMPTY;

  long sampled;
  long events;
  long bytes;
  long time;
  long maxTime;
  final Histogram histogram = new Histogram();
  long waiting;
  long reads;
  long serialReads;
  long mutations;
  long writeBytes;
  ExampleAttempt slowest = ExampleAttempt.NONE;
  ExampleAttempt largest = ExampleAttempt.NONE;
  ExampleAttempt mostRead = ExampleAttempt.NONE;

  Bytes text = Bytes.EMPTY;
  long atomics;
  long keys;
  Bytes firstKey = Bytes.EMPTY;
  Bytes lastKey = Bytes.EMPTY;
  Drawn drawn = Drawn.NONE;

  List<BlamedConflict> losers = List.of();

  long sequence;
  Bytes document = Bytes.EMPTY;

  /** The step is in seconds, and the bucket in Unix seconds. */
  SummaryRow(Kind kind, int step, long bucket, Dimensions dimensions) {
    this.kind = kind;
    this.step = step;
    this.bucket = bucket;
    this.dimensions = dimensions;
  }

  /** An empty row of the same series, in the bucket of a wider step that holds this one. */
  SummaryRow emptyAt(int widerStep) {
    SummaryRow wider = new SummaryRow(kind, widerStep, bucket - bucket % widerStep, dimensions);
    wider.label = label;
    wider.code = code;
    wider.errorCode = errorCode;
    wider.key = key;
    wider.endKey = endKey;
    wider.winner = winner;
    return wider;
  }

  /** Adds a rollup row of the same series, as the table does when it merges rows. */
  void add(SummaryRow other) {
    boolean first = sampled == 0;
    sampled += other.sampled;
    events += other.events;
    bytes += other.bytes;
    time += other.time;
    maxTime = Math.max(maxTime, other.maxTime);
    histogram.add(other.histogram);
    waiting += other.waiting;
    reads += other.reads;
    serialReads += other.serialReads;
    mutations += other.mutations;
    writeBytes += other.writeBytes;
    slowest = slowest.max(other.slowest);
    largest = largest.max(other.largest);
    mostRead = mostRead.max(other.mostRead);

    text = Comparators.max(text, other.text);
    atomics += other.atomics;
    keys += other.keys;
    firstKey = first ? other.firstKey : Comparators.min(firstKey, other.firstKey);
    lastKey = Comparators.max(lastKey, other.lastKey);
    drawn = first || other.drawn.rank() < drawn.rank() ? other.drawn : drawn;
  }

  /** The start of the bucket that holds a time, in Unix seconds. */
  static long bucket(long micros, int step) {
    return micros / (step * 1_000_000L) * step;
  }
}
