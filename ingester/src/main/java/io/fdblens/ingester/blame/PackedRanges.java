package io.fdblens.ingester.blame;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.source.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * An attempt's conflict ranges in one array, since blame holds hundreds of thousands of them. An
 * instance reads such an array from its start.
 */
final class PackedRanges {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final byte[] NONE = {};

  private final byte[] packed;
  private int at;

  PackedRanges(byte[] packed) {
    this.packed = packed;
  }

  static byte[] pack(List<Keys> ranges) {
    int size = 0;
    for (int i = 0; i < ranges.size(); i++) {
      Keys range = ranges.get(i);
      size +=
          4 * Integer.BYTES + range.key().length() + range.end().length() + range.text().length();
    }
    if (size == 0) {
      return NONE;
    }
    PackedRanges out = new PackedRanges(new byte[size]);
    for (int i = 0; i < ranges.size(); i++) {
      Keys range = ranges.get(i);
      out.put(range.label());
      out.put(range.key());
      out.put(range.end());
      out.put(range.text());
    }
    return out.packed;
  }

  static List<ConflictRange> unpack(byte[] packed) {
    List<ConflictRange> ranges = new ArrayList<>();
    for (PackedRanges in = new PackedRanges(packed); in.hasNext(); ) {
      ranges.add(in.next());
    }
    return ranges;
  }

  boolean hasNext() {
    return at < packed.length;
  }

  ConflictRange next() {
    return new ConflictRange(takeInt(), takeBytes(), takeBytes(), takeBytes());
  }

  private void put(int number) {
    INT.set(packed, at, number);
    at += Integer.BYTES;
  }

  private void put(Bytes bytes) {
    put(bytes.length());
    if (!bytes.isEmpty()) {
      System.arraycopy(bytes.array(), bytes.offset(), packed, at, bytes.length());
      at += bytes.length();
    }
  }

  private int takeInt() {
    at += Integer.BYTES;
    return (int) INT.get(packed, at - Integer.BYTES);
  }

  private Bytes takeBytes() {
    int length = takeInt();
    at += length;
    return length == 0 ? Bytes.EMPTY : new Bytes(packed, at - length, length);
  }
}
