package io.fdblens.ingester.source;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.checkFromIndexSize;

import io.fdblens.ingester.source.ProfilingSettings.Change;
import java.nio.ByteBuffer;

/**
 * Reads one entry of the global configuration's history. It is a protocol version and then
 * FoundationDB's own dialect of FlatBuffers:
 *
 * <pre>
 * root     { 0: entry }
 * entry    { 0: vector of mutation }
 * mutation { 0: u8 type (0 sets, 1 clears a range), 1: key, 2: value or end }
 * </pre>
 */
final class ConfigHistory {
  private final ByteBuffer buffer;

  private ConfigHistory(byte[] value) {
    this.buffer = ByteBuffer.wrap(value).order(LITTLE_ENDIAN);
  }

  /** Throws IndexOutOfBoundsException if the value has another layout. */
  static Change change(long version, byte[] value) {
    return new ConfigHistory(value).change(version);
  }

  private Change change(long version) {
    Double rate = null;
    Long limit = null;
    int vector = follow(field(follow(field(follow(Long.BYTES), 0)), 0));
    for (int i = 0; i < buffer.getInt(vector); i++) {
      int mutation = follow(vector + 4 + 4 * i);
      boolean clears = buffer.get(field(mutation, 0)) == 1;
      Bytes key = bytes(field(mutation, 1));
      Bytes second = bytes(field(mutation, 2));
      byte[] value = clears ? null : second.toArray();
      if (clears
          ? covers(key, second, ProfilingSettings.RATE)
          : key.equals(ProfilingSettings.RATE)) {
        rate = ProfilingSettings.rate(value);
      }
      if (clears
          ? covers(key, second, ProfilingSettings.LIMIT)
          : key.equals(ProfilingSettings.LIMIT)) {
        limit = ProfilingSettings.limit(value);
      }
    }
    return new Change(version, rate, limit);
  }

  /**
   * Whether a clear covers the key. FoundationDB stores a clear of one key as that key and a zero
   * byte, with an empty end.
   */
  private static boolean covers(Bytes begin, Bytes end, Bytes key) {
    return end.isEmpty()
        ? begin.length() == key.length() + 1 && begin.startsWith(key)
        : begin.compareTo(key) <= 0 && key.compareTo(end) < 0;
  }

  private int follow(int at) {
    return at + buffer.getInt(at);
  }

  private int field(int table, int index) {
    return table + buffer.getShort(table - buffer.getInt(table) + 4 + 2 * index);
  }

  private Bytes bytes(int field) {
    int at = follow(field);
    int length = buffer.getInt(at);
    return new Bytes(buffer.array(), checkFromIndexSize(at + 4, length, buffer.limit()), length);
  }
}
