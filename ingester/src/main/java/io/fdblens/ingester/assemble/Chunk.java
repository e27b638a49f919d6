package io.fdblens.ingester.assemble;

import com.apple.foundationdb.KeyValue;
import com.google.common.primitives.Ints;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.SystemKeys;
import org.jspecify.annotations.Nullable;

/**
 * One row of the buffer. Its key is read by offset, since the binary fields can hold slashes.
 *
 * <pre>
 *  0  the buffer's prefix       43  record id, 16 characters, and /
 * 32  flush version, i64 BE     60  chunk number from 1, i32 BE
 * 40  order in its batch, u16   64  chunk count, i32 BE, and /
 * 42  /                         69  perhaps the debug identifier, already escaped, and /
 * </pre>
 */
record Chunk(KeyValue row, Bytes id, long version, int number, int count) {
  private static final int ID = 43;
  private static final int NUMBER = 60;
  private static final int DEBUG_ID = 69;

  /** Null if the key has another form. */
  static @Nullable Chunk parse(KeyValue row) {
    byte[] key = row.getKey();
    if (key.length < DEBUG_ID) {
      return null;
    }
    int number = intAt(key, NUMBER);
    int count = intAt(key, NUMBER + 4);
    return number < 1 || number > count
        ? null
        : new Chunk(row, new Bytes(key, ID, 16), SystemKeys.flushVersion(key), number, count);
  }

  private static int intAt(byte[] key, int at) {
    return Ints.fromBytes(key[at], key[at + 1], key[at + 2], key[at + 3]);
  }

  /** Names the commit that wrote it. */
  Bytes versionstamp() {
    return new Bytes(row.getKey(), SystemKeys.BUFFER.length, 10);
  }

  Bytes debugId() {
    return new Bytes(row.getKey(), DEBUG_ID, Math.max(0, row.getKey().length - DEBUG_ID - 1));
  }
}
