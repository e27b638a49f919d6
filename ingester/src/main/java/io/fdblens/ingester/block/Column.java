package io.fdblens.ingester.block;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The bytes of one column. Values go into a small buffer first: a row writes to some sixty columns,
 * and their buffers stay in the processor's cache where their pages would not.
 */
public final class Column {
  private static final int BUFFER = 1024;
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final ColumnPages pages = new ColumnPages();
  private final byte[] buffer = new byte[BUFFER];
  private int used;

  public void u8(int value) {
    buffer[reserve(1)] = (byte) value;
  }

  public void bool(boolean value) {
    u8(value ? 1 : 0);
  }

  public void u16(int value) {
    SHORT.set(buffer, reserve(2), (short) value);
  }

  /** Holds the value to the type's range. */
  public void u32(long value) {
    INT.set(buffer, reserve(4), (int) Math.max(0, Math.min(value, 0xffffffffL)));
  }

  public void i64(long value) {
    LONG.set(buffer, reserve(8), value);
  }

  public void f32(float value) {
    u32(Integer.toUnsignedLong(Float.floatToRawIntBits(value)));
  }

  public void f64(double value) {
    i64(Double.doubleToRawLongBits(value));
  }

  public void string(Bytes value) {
    varint(value.length());
    if (!value.isEmpty()) {
      fixed(value);
    }
  }

  public void fixed(Bytes value) {
    if (value.length() <= BUFFER) {
      System.arraycopy(
          value.array(), value.offset(), buffer, reserve(value.length()), value.length());
    } else {
      flush();
      pages.add(value.array(), value.offset(), value.length());
    }
  }

  void varint(int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      u8(rest | 0x80);
    }
    u8(rest);
  }

  public long size() {
    return pages.size() + used;
  }

  /** Whether every byte is zero, which in every type stands for the default value. */
  boolean isAllZero() {
    flush();
    return pages.isAllZero();
  }

  public ColumnReader cursor() {
    flush();
    return new ColumnReader(pages.all().iterator());
  }

  /** Empties it, and lets other columns overwrite its pages. No view of them may be in use. */
  public void release() {
    pages.release();
    used = 0;
  }

  void writeTo(OutputStream out) throws IOException {
    for (Bytes page : pages.all()) {
      out.write(page.array(), 0, page.length());
    }
    out.write(buffer, 0, used);
  }

  /** Returns where in the buffer the bytes go. */
  private int reserve(int bytes) {
    int at = used;
    if (at > BUFFER - bytes) {
      flush();
      at = 0;
    }
    used = at + bytes;
    return at;
  }

  private void flush() {
    pages.add(buffer, 0, used);
    used = 0;
  }
}
