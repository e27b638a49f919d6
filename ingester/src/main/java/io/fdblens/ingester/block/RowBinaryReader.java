package io.fdblens.ingester.block;

import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/**
 * Reads an answer's values as they arrive, and holds none. In the RowBinary format they come row by
 * row, and an array starts with its length.
 */
public final class RowBinaryReader {
  private final PushbackInputStream stream;
  private final DataInputStream in;

  public RowBinaryReader(InputStream answer) {
    stream = new PushbackInputStream(new FastBufferedInputStream(answer, 1 << 16));
    in = new DataInputStream(stream);
  }

  public boolean hasMore() throws IOException {
    int next = stream.read();
    if (next >= 0) {
      stream.unread(next);
    }
    return next >= 0;
  }

  public int u8() throws IOException {
    return in.readUnsignedByte();
  }

  public boolean bool() throws IOException {
    return u8() != 0;
  }

  public int u16() throws IOException {
    return Character.reverseBytes(in.readChar());
  }

  public long u32() throws IOException {
    return Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
  }

  public long i64() throws IOException {
    return Long.reverseBytes(in.readLong());
  }

  public double f64() throws IOException {
    return Double.longBitsToDouble(i64());
  }

  /** Seven bits a byte, the lowest first. */
  public int length() throws IOException {
    int first = in.readUnsignedByte();
    return first < 0x80 ? first : (first & 0x7f) | length() << 7;
  }

  public Bytes string() throws IOException {
    int length = length();
    return length == 0 ? Bytes.EMPTY : fixed(length);
  }

  public Bytes fixed(int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return Bytes.of(bytes);
  }
}
