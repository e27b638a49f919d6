package io.fdblens.ingester.summary;

import com.google.common.hash.Hashing;
import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One batch's accesses in one period, held compactly until the batch ends and it is known which
 * keys are busy.
 */
final class KeyLog {
  /** The hash stands for the tenant, the key and the end. The id and start are its attempt's. */
  record Access(
      Dimensions dimensions,
      Bytes id,
      long start,
      long hash,
      boolean isNewKey,
      int label,
      long bytes,
      long latency,
      boolean atomic,
      Bytes key,
      Bytes end,
      Bytes text) {}

  final BusyKeys busyKeys;

  private final List<Dimensions> dimensions = new ArrayList<>();
  private final Column log = new Column();

  KeyLog(BusyKeys busyKeys) {
    this.busyKeys = busyKeys;
  }

  void add(AttemptRow attempt, Keys keys, long bytes, long latency, boolean atomic) {
    long hash = mix(mix(mix(0, attempt.dimensions().tenant()), keys.key()), keys.end());
    dimensions.add(attempt.dimensions());
    log.string(attempt.id());
    log.i64(attempt.start());
    log.i64(hash);
    log.bool(busyKeys.count(hash, bytes));
    log.u32(keys.label());
    log.i64(bytes);
    log.i64(latency);
    log.bool(atomic);
    log.string(keys.key());
    log.string(keys.end());
    log.string(keys.text());
  }

  int size() {
    return dimensions.size();
  }

  void forEach(Consumer<Access> visitor) {
    Cursor in = log.cursor();
    for (Dimensions ofAttempt : dimensions) {
      visitor.accept(
          new Access(
              ofAttempt,
              in.string(),
              in.i64(),
              in.i64(),
              in.bool(),
              (int) in.u32(),
              in.i64(),
              in.i64(),
              in.bool(),
              in.string(),
              in.string(),
              in.string()));
    }
  }

  private static long mix(long hash, Bytes part) {
    long own =
        part.isEmpty()
            ? 1
            : Hashing.farmHashFingerprint64()
                .hashBytes(part.array(), part.offset(), part.length())
                .asLong();
    return HashCommon.mix(hash) + own;
  }
}
