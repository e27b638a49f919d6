package io.fdblens.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer of FoundationDB's little-endian fields. */
final class LittleEndianWriter {
  private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

  LittleEndianWriter u8(int value) {
    room(1).put((byte) value);
    return this;
  }

  LittleEndianWriter u16(int... values) {
    for (int value : values) {
      room(2).putShort((short) value);
    }
    return this;
  }

  LittleEndianWriter i32(int... values) {
    for (int value : values) {
      room(4).putInt(value);
    }
    return this;
  }

  LittleEndianWriter i64(long value) {
    room(8).putLong(value);
    return this;
  }

  LittleEndianWriter f64(double value) {
    room(8).putDouble(value);
    return this;
  }

  LittleEndianWriter raw(byte[] bytes) {
    room(bytes.length).put(bytes);
    return this;
  }

  LittleEndianWriter bytes(byte[] bytes) {
    return i32(bytes.length).raw(bytes);
  }

  byte[] toArray() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer =
          ByteBuffer.allocate(2 * buffer.capacity() + bytes)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(buffer.flip());
    }
    return buffer;
  }
}
