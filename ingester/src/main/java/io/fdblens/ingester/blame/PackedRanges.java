package io.fdblens.ingester.blame;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Goes through a list of ranges in a {@link PackedLog}. Its fields describe the range that {@link
 * #next} has moved to.
 */
final class PackedRanges {
  long fingerprint;
  Bytes key = Bytes.EMPTY;

  /** Empty for a single key. */
  Bytes end = Bytes.EMPTY;

  private final ByteBuffer in;
  private int label;
  private Bytes text = Bytes.EMPTY;

  PackedRanges(Bytes packed) {
    in = ByteBuffer.wrap(packed.array(), packed.offset(), packed.length()).order(LITTLE_ENDIAN);
  }

  static List<ConflictRange> unpack(Bytes packed) {
    if (packed.isEmpty()) {
      return List.of();
    }
    List<ConflictRange> all = new ArrayList<>();
    for (PackedRanges range = new PackedRanges(packed); range.next(); ) {
      all.add(range.withEnd(range.end));
    }
    return all;
  }

  /** Returns false at the end. */
  boolean next() {
    if (!in.hasRemaining()) {
      return false;
    }
    fingerprint = in.getLong();
    label = in.getInt();
    key = PackedLog.getBytes(in);
    end = PackedLog.getBytes(in);
    text = PackedLog.getBytes(in);
    return true;
  }

  ConflictRange withEnd(Bytes otherEnd) {
    return new ConflictRange(label, key, otherEnd, text);
  }
}
