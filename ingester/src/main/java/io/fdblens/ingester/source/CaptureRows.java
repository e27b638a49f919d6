package io.fdblens.ingester.source;

import com.apple.foundationdb.KeyValue;
import com.google.common.io.CountingInputStream;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a capture file: gzip around {@link #MAGIC} and then rows in key order, each a
 * little-endian u32 length and a key, and a u32 length and a value.
 */
final class CaptureRows implements Closeable {
  static final byte[] MAGIC = {'F', 'D', 'B', 'K', 'V', 0, 0, 1};

  /** Above FoundationDB's own limits on a key and on a value. */
  private static final int MAX_FIELD = 1 << 20;

  private static final int BUFFER = 1 << 16;
  private static final int AHEAD = 1 << 21;

  private final Path file;
  private final CountingInputStream compressed;
  private final ByteBuffer length = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN);
  private InputStream in;
  private @Nullable Inflater restarted;

  /** Where to go on after the buffer's first row. */
  private OptionalLong restart = OptionalLong.empty();

  CaptureRows(Path file) {
    this.file = file;
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new Problem(BadInput.CAPTURE, file + " is not a file that can be read");
    }
    try {
      compressed = new CountingInputStream(Files.newInputStream(file));
      try {
        in = new FastBufferedInputStream(new GZIPInputStream(compressed, BUFFER), BUFFER);
      } catch (IOException e) {
        compressed.close();
        throw new Problem(BadInput.CAPTURE, file + " is not a capture file: it is not gzip", e);
      }
      if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
        in.close();
        throw new Problem(
            BadInput.CAPTURE,
            file + " is not a capture file that this build reads: it lacks the FDBKV 1 header");
      }
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** Leaves out most of the buffer, but not its first and last rows, if the file has an index. */
  static CaptureRows skimming(Path file) {
    CaptureRows rows = new CaptureRows(file);
    try {
      rows.restart = CaptureIndex.restartOfIntact(file);
    } catch (IOException e) {
      rows.close();
      throw rows.damaged(e);
    }
    return rows;
  }

  /**
   * Inflates on another thread, while the rows before are worked on. It may take a truncated file
   * for a whole one, so the caller must know which row comes last.
   */
  static CaptureRows readingAhead(Path file) {
    CaptureRows rows = new CaptureRows(file);
    try {
      rows.in = ReadAheadInputStream.builder().setInputStream(rows.in).setBufferSize(AHEAD).get();
    } catch (IOException e) {
      rows.close();
      throw rows.damaged(e);
    }
    return rows;
  }

  static boolean isInBuffer(KeyValue row) {
    return Bytes.of(row.getKey()).startsWith(Bytes.of(SystemKeys.BUFFER));
  }

  /** Null at the end. */
  @Nullable KeyValue next() {
    try {
      int first = in.read();
      if (first < 0) {
        return null;
      }
      length.put(0, (byte) first);
      byte[] key = field(1);
      KeyValue row = new KeyValue(key, field(0));
      if (restart.isPresent() && isInBuffer(row)) {
        skipTo(restart.getAsLong());
      }
      return row;
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private void skipTo(long offset) throws IOException {
    in.close();
    InputStream rest = Files.newInputStream(file);
    restarted = new Inflater(true);
    in = new FastBufferedInputStream(new InflaterInputStream(rest, restarted), BUFFER);
    rest.skipNBytes(offset);
    restart = OptionalLong.empty();
  }

  long fileBytesRead() {
    return compressed.getCount();
  }

  private byte[] field(int lengthBytesRead) throws IOException {
    fill(length.array(), lengthBytesRead);
    int size = length.getInt(0);
    if (size < 0 || size > MAX_FIELD) {
      throw new IOException("a row is larger than FoundationDB allows");
    }
    return fill(new byte[size], 0);
  }

  private byte[] fill(byte[] target, int from) throws IOException {
    if (in.readNBytes(target, from, target.length - from) < target.length - from) {
      throw new EOFException();
    }
    return target;
  }

  Problem damaged(IOException cause) {
    return new Problem(
        BadInput.CAPTURE,
        cause instanceof EOFException
            ? "the capture %s is truncated; copy or capture it again".formatted(file)
            : "the capture %s is damaged (%s); copy or capture it again"
                .formatted(file, cause.getMessage()),
        cause);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw damaged(e);
    } finally {
      if (restarted != null) {
        restarted.end();
      }
    }
  }
}
