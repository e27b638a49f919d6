package io.fdblens.ingester.export;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.Encoder;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Passes on the buffer's rows in order, with written values zeroed and ids masked. A row waits
 * until its record is whole. Where the values and keys in a row cannot be found, because its record
 * is incomplete, undecodable or a repeat, the whole row is wiped.
 */
final class RecordRedactor {
  /** No event starts with this, so a wiped record stays undecodable. */
  private static final byte WIPED = (byte) 0xff;

  private final Queue<KeyValue> waiting = new ArrayDeque<>();
  private final boolean keepValues;
  private final Masks masks;

  /** The records that are whole and not yet masked. */
  private final IdentityHashMap<ProfileRecord, Attempt> decoded = new IdentityHashMap<>();

  /** What to write as the value of each row. */
  private final IdentityHashMap<KeyValue, byte[]> clean = new IdentityHashMap<>();

  private long waitingBytes;

  RecordRedactor(boolean keepValues, Masks masks) {
    this.keepValues = keepValues;
    this.masks = masks;
  }

  void hold(List<KeyValue> rows) {
    waiting.addAll(rows);
    rows.forEach(row -> waitingBytes += row.getKey().length + row.getValue().length);
  }

  long waitingBytes() {
    return waitingBytes;
  }

  /**
   * Zeroes the written values in place. The profiler's own are zeroed even if values are kept,
   * since they are other records and hold keys.
   */
  void zeroValues(ProfileRecord record) {
    Attempt attempt;
    try {
      attempt = Decoder.decode(record.payload());
    } catch (UndecodableException wipedOnRelease) {
      return;
    }
    decoded.put(record, attempt);
    if (keepValues && !attempt.byProfiler()) {
      return;
    }
    byte[] payload = record.payload().array();
    for (Event event : attempt.events()) {
      for (Mutation mutation :
          event.commit() == null ? List.<Mutation>of() : event.commit().mutations()) {
        int from = mutation.value().offset();
        Arrays.fill(
            payload, from, from + mutation.value().length() + mutation.checksumBytes(), (byte) 0);
      }
    }
  }

  /** A record whose keys change is encoded again, and cut into as many chunks as it had. */
  private void mask(ProfileRecord record, Attempt attempt) {
    Attempt masked = masks.mask(attempt);
    Bytes payload = masked.equals(attempt) ? record.payload() : Bytes.of(Encoder.encode(masked));
    long before = record.payload().length();
    long passed = 0;
    for (KeyValue chunk : record.chunks()) {
      int from = (int) (passed * payload.length() / before);
      passed += chunk.getValue().length;
      clean.put(chunk, payload.slice(from, (int) (passed * payload.length() / before)).toArray());
    }
  }

  /** Passes on the rows before this key, which is the first that an unfinished record needs. */
  void release(byte[] before, Consumer<KeyValue> out) {
    masks.learn(List.copyOf(decoded.values()));
    decoded.forEach(this::mask);
    decoded.clear();
    while (!waiting.isEmpty() && Arrays.compareUnsigned(waiting.peek().getKey(), before) < 0) {
      KeyValue row = waiting.remove();
      waitingBytes -= row.getKey().length + row.getValue().length;
      byte[] value = clean.remove(row);
      if (value == null) {
        value = new byte[row.getValue().length];
        Arrays.fill(value, WIPED);
      }
      out.accept(new KeyValue(row.getKey(), value));
    }
  }
}
