package io.fdblens.ingester.export;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.UndecodableException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Passes on the buffer's rows in order, with every written value zeroed and every size kept. A row
 * waits until its record is whole. Where the values in a row cannot be found, because its record is
 * incomplete, undecodable or a repeat, the whole row is wiped.
 */
final class Blanker {
  /** No event starts with this, so a wiped record stays undecodable. */
  private static final byte WIPED = (byte) 0xff;

  private final Queue<KeyValue> waiting = new ArrayDeque<>();
  private final Set<KeyValue> clean = Collections.newSetFromMap(new IdentityHashMap<>());
  private long waitingBytes;

  void hold(List<KeyValue> rows) {
    waiting.addAll(rows);
    rows.forEach(row -> waitingBytes += row.getKey().length + row.getValue().length);
  }

  long waitingBytes() {
    return waitingBytes;
  }

  /** Changes the record's rows in place. */
  void blank(ProfileRecord record) {
    Attempt attempt;
    try {
      attempt = Decoder.decode(record.payload());
    } catch (UndecodableException wipedOnRelease) {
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
    int at = 0;
    for (KeyValue chunk : record.chunks()) {
      System.arraycopy(payload, at, chunk.getValue(), 0, chunk.getValue().length);
      at += chunk.getValue().length;
      clean.add(chunk);
    }
  }

  /** Passes on the rows before this key, which is the first that an unfinished record needs. */
  void release(byte[] before, Consumer<KeyValue> out) {
    while (!waiting.isEmpty() && Arrays.compareUnsigned(waiting.peek().getKey(), before) < 0) {
      KeyValue row = waiting.remove();
      waitingBytes -= row.getKey().length + row.getValue().length;
      if (!clean.remove(row)) {
        Arrays.fill(row.getValue(), WIPED);
      }
      out.accept(row);
    }
  }
}
