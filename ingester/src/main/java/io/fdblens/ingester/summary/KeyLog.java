package io.fdblens.ingester.summary;

import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.ColumnReader;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * One batch's accesses in one period, held compactly until the batch ends and it is known which
 * keys are busy.
 */
final class KeyLog {
  // The flags that each entry starts with. Only an attempt's first entry has its id and start.
  private static final int FIRST_OF_ATTEMPT = 1;
  private static final int NEW_KEY = 2;
  private static final int ATOMIC = 4;
  private static final int MORE_THAN_KEY = 8;

  final Period period;
  final BusyKeys busyKeys;

  private final List<Dimensions> ofAttempts = new ArrayList<>();
  private final Column log = new Column();
  private long lastAttempt = -1;
  private long tenantHash;
  private int size;

  KeyLog(Period period, BusyKeys busyKeys) {
    this.period = period;
    this.busyKeys = busyKeys;
  }

  /** The serial number tells one attempt from the next. */
  void add(long serial, AttemptRow attempt, Keys keys, long bytes, long latency, boolean atomic) {
    boolean first = serial != lastAttempt;
    if (first) {
      lastAttempt = serial;
      tenantHash = attempt.dimensions().tenant().fingerprint();
      ofAttempts.add(attempt.dimensions());
    }
    Bytes key = keys.key();
    Bytes end = keys.end();
    Bytes text = keys.text();
    long hash = tenantHash + keys.fingerprint();
    boolean moreThanKey = !end.isEmpty() || !text.isEmpty();
    log.u8(
        (first ? FIRST_OF_ATTEMPT : 0)
            | (busyKeys.count(hash, bytes) ? NEW_KEY : 0)
            | (atomic ? ATOMIC : 0)
            | (moreThanKey ? MORE_THAN_KEY : 0));
    if (first) {
      log.string(attempt.id());
      log.i64(attempt.start());
    }
    log.i64(hash);
    log.u32(keys.label());
    log.i64(bytes);
    log.i64(latency);
    log.string(key);
    if (moreThanKey) {
      log.string(end);
      log.string(text);
    }
    size++;
  }

  int size() {
    return size;
  }

  void release() {
    log.release();
  }

  /** Goes through the log. Its fields describe the access that {@link #next} has moved to. */
  final class Access {
    Dimensions dimensions = Dimensions.NONE;
    Bytes attemptId = Bytes.EMPTY;
    long attemptStart;

    /** Stands for the tenant, the key and the end. */
    long hash;

    boolean isNewKey;
    boolean atomic;
    int label;
    long bytes;
    long latency;
    Bytes key = Bytes.EMPTY;
    Bytes end = Bytes.EMPTY;
    Bytes text = Bytes.EMPTY;

    private final ColumnReader in = log.cursor();
    private int accesses;
    private int attempts;

    /** Returns false at the end. */
    boolean next() {
      if (accesses++ == size) {
        return false;
      }
      int flags = in.u8();
      if ((flags & FIRST_OF_ATTEMPT) != 0) {
        dimensions = ofAttempts.get(attempts++);
        attemptId = in.string();
        attemptStart = in.i64();
      }
      isNewKey = (flags & NEW_KEY) != 0;
      atomic = (flags & ATOMIC) != 0;
      hash = in.i64();
      label = (int) in.u32();
      bytes = in.i64();
      latency = in.i64();
      key = in.string();
      end = (flags & MORE_THAN_KEY) == 0 ? Bytes.EMPTY : in.string();
      text = (flags & MORE_THAN_KEY) == 0 ? Bytes.EMPTY : in.string();
      return true;
    }
  }
}
