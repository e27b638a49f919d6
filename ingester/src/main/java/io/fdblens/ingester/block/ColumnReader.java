package io.fdblens.ingester.block;

import io.fdblens.ingester.source.Bytes;
import java.util.Iterator;

/** Reads a column's values in order. The caller knows their type and their number. */
public final class ColumnReader {
  private final Iterator<Bytes> pages;
  private byte[] page = {};
  private int next;
  private int end;

  ColumnReader(Iterator<Bytes> pages) {
    this.pages = pages;
  }

  public int u8() {
    int at = take(1);
    return page[at] & 0xff;
  }

  public long u32() {
    int at = take(4);
    return Integer.toUnsignedLong((int) Column.INT.get(page, at));
  }

  public long i64() {
    int at = take(8);
    return (long) Column.LONG.get(page, at);
  }

  public Bytes string() {
    int length = 0;
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      part = u8();
      length |= (part & 0x7f) << shift;
    }
    return length == 0 ? Bytes.EMPTY : fixed(length);
  }

  private Bytes fixed(int length) {
    int at = take(length);
    return new Bytes(page, at, length);
  }

  /** May replace the page, so call it before reading that field. */
  private int take(int bytes) {
    while (bytes > end - next) {
      Bytes following = pages.next();
      page = following.array();
      next = 0;
      end = following.length();
    }
    next += bytes;
    return next - bytes;
  }
}
