package io.fdblens.ingester.block;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.collect.Iterables;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/** The bytes of one column. It grows by pages, never copies, and never cuts a value in two. */
public final class Column {
  private static final int PAGE = 1 << 15;
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final List<Bytes> full = new ArrayList<>();
  private byte[] page = new byte[256];
  private int used;
  private long fullBytes;

  public void u8(int value) {
    int at = reserve(1);
    page[at] = (byte) value;
  }

  public void bool(boolean value) {
    u8(value ? 1 : 0);
  }

  public void u16(int value) {
    int at = reserve(2);
    SHORT.set(page, at, (short) value);
  }

  /** Holds the value to the type's range. */
  public void u32(long value) {
    int at = reserve(4);
    INT.set(page, at, (int) Math.max(0, Math.min(value, 0xffffffffL)));
  }

  public void i64(long value) {
    int at = reserve(8);
    LONG.set(page, at, value);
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
    int at = reserve(value.length());
    System.arraycopy(value.array(), value.offset(), page, at, value.length());
  }

  void varint(int value) {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      u8(rest | 0x80);
    }
    u8(rest);
  }

  public long size() {
    return fullBytes + used;
  }

  public Cursor cursor() {
    return new Cursor(Iterables.concat(full, List.of(new Bytes(page, 0, used))).iterator());
  }

  void writeTo(OutputStream out) throws IOException {
    for (Bytes bytes : full) {
      out.write(bytes.array(), 0, bytes.length());
    }
    out.write(page, 0, used);
  }

  /** May replace the page, so call it before reading that field. */
  private int reserve(int bytes) {
    if (bytes > page.length - used) {
      full.add(new Bytes(page, 0, used));
      fullBytes += used;
      page = new byte[Math.max(bytes, Math.min(PAGE, 4 * page.length))];
      used = 0;
    }
    used += bytes;
    return used - bytes;
  }
}
