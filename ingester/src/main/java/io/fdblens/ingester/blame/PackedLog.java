package io.fdblens.ingester.blame;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.fdblens.ingester.row.AttemptRow.Keys;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Losers or writers, one after another in a single array. Blame holds hundreds of thousands of them
 * for a while, and as objects they would keep the garbage collector busy.
 */
final class PackedLog {
  private final List<Dimensions> entries = new ArrayList<>();
  private ByteBuffer out = ByteBuffer.allocate(0);
  private int rangesStart;

  void startEntry(Dimensions dimensions) {
    entries.add(dimensions);
  }

  void putLong(long number) {
    withRoom(Long.BYTES).putLong(number);
  }

  void putBytes(Bytes bytes) {
    withRoom(Integer.BYTES + bytes.length()).putInt(bytes.length());
    if (!bytes.isEmpty()) {
      out.put(bytes.array(), bytes.offset(), bytes.length());
    }
  }

  /** The ranges up to {@link #endRanges} are read back as one piece, by {@link PackedRanges}. */
  void startRanges() {
    rangesStart = withRoom(Integer.BYTES).putInt(0).position();
  }

  void putRange(Keys range) {
    putLong(range.fingerprint());
    withRoom(Integer.BYTES).putInt(range.label());
    putBytes(range.key());
    putBytes(range.end());
    putBytes(range.text());
  }

  void endRanges() {
    out.putInt(rangesStart - Integer.BYTES, out.position() - rangesStart);
  }

  int entryCount() {
    return entries.size();
  }

  int size() {
    return out.position();
  }

  /** Frees the room that was left for more entries. */
  void trim() {
    resize(size());
  }

  /** The function must take from the buffer all that was put for one entry, in the same order. */
  <T> void readInto(List<T> into, BiFunction<Dimensions, ByteBuffer, T> readEntry) {
    ByteBuffer in = ByteBuffer.wrap(out.array()).order(LITTLE_ENDIAN);
    for (Dimensions dimensions : entries) {
      into.add(readEntry.apply(dimensions, in));
    }
  }

  /** Reads what {@link #putBytes} wrote, or a list of ranges, without copying it. */
  @SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
  static Bytes getBytes(ByteBuffer in) {
    int length = in.getInt();
    if (length == 0) {
      return Bytes.EMPTY;
    }
    in.position(in.position() + length);
    return new Bytes(in.array(), in.position() - length, length);
  }

  private ByteBuffer withRoom(int bytes) {
    if (out.remaining() < bytes) {
      resize(2 * size() + bytes + 1024);
    }
    return out;
  }

  private void resize(int capacity) {
    out =
        ByteBuffer.wrap(Arrays.copyOf(out.array(), capacity)).order(LITTLE_ENDIAN).position(size());
  }
}
