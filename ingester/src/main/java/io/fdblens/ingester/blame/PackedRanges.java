package io.fdblens.ingester.blame;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** An attempt's conflict ranges in one array, since blame holds hundreds of thousands of them. */
final class PackedRanges {
  private static final byte[] NONE = {};

  private PackedRanges() {}

  static byte[] pack(List<Keys> ranges) {
    int size = 0;
    for (Keys range : ranges) {
      size += 16 + range.key().length() + range.end().length() + range.text().length();
    }
    if (size == 0) {
      return NONE;
    }
    ByteBuffer packed = ByteBuffer.allocate(size);
    for (Keys range : ranges) {
      packed.putInt(range.label());
      put(range.key(), packed);
      put(range.end(), packed);
      put(range.text(), packed);
    }
    return packed.array();
  }

  static List<ConflictRange> unpack(byte[] packed) {
    List<ConflictRange> ranges = new ArrayList<>(4);
    for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining(); ) {
      ranges.add(new ConflictRange(in.getInt(), take(in), take(in), take(in)));
    }
    return ranges;
  }

  private static void put(Bytes bytes, ByteBuffer out) {
    out.putInt(bytes.length()).put(bytes.array(), bytes.offset(), bytes.length());
  }

  private static Bytes take(ByteBuffer in) {
    int length = in.getInt();
    in.position(in.position() + length);
    return length == 0
        ? Bytes.EMPTY
        : new Bytes(in.array(), in.arrayOffset() + in.position() - length, length);
  }
}
