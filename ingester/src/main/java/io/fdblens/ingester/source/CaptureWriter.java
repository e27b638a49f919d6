package io.fdblens.ingester.source;

import com.apple.foundationdb.KeyValue;
import com.google.common.io.CountingOutputStream;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes the format that {@link CaptureRows} reads. Rows must come in key order. */
public final class CaptureWriter implements AutoCloseable {
  private static final int BUFFER = 1 << 16;

  /** Of the profile buffer's rows, between two places where inflating can begin afresh. */
  private static final int RESTART_BYTES = 1 << 20;

  private final CRC32 checksum = new CRC32();
  private final CountingOutputStream compressed;
  private final RestartableGzip gzip;
  private final DataOutputStream out;
  private byte[] previous = {};
  private boolean inOrder = true;
  private long sinceRestart;
  private long restart;

  public CaptureWriter(Path file) {
    try {
      compressed =
          new CountingOutputStream(new CheckedOutputStream(Files.newOutputStream(file), checksum));
      gzip = new RestartableGzip(compressed);
      out = new DataOutputStream(new BufferedOutputStream(gzip, BUFFER));
      out.write(CaptureRows.MAGIC);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void write(KeyValue row) {
    inOrder &= Arrays.compareUnsigned(previous, row.getKey()) < 0;
    previous = row.getKey();
    try {
      if (CaptureRows.isInBuffer(row)) {
        restartIfDue();
        sinceRestart += row.getKey().length + row.getValue().length;
      }
      out.writeInt(Integer.reverseBytes(row.getKey().length));
      out.write(row.getKey());
      out.writeInt(Integer.reverseBytes(row.getValue().length));
      out.write(row.getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void restartIfDue() throws IOException {
    if (sinceRestart >= RESTART_BYTES) {
      out.flush();
      gzip.restart();
      restart = compressed.getCount();
      sinceRestart = 0;
    }
  }

  /**
   * Writes the index only if the rows were in order, since a reader that trusts it does not check
   * every row.
   */
  @Override
  public void close() {
    try (out) {
      out.flush();
      gzip.finish();
      if (restart > 0 && inOrder) {
        compressed.write(new CaptureIndex(restart, (int) checksum.getValue()).toBytes());
        restart = 0;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class RestartableGzip extends GZIPOutputStream {
    RestartableGzip(OutputStream compressed) throws IOException {
      super(compressed, BUFFER);
    }

    /** What follows will refer to nothing before it. */
    void restart() throws IOException {
      int length;
      do {
        length = def.deflate(buf, 0, buf.length, Deflater.FULL_FLUSH);
        out.write(buf, 0, length);
      } while (length == buf.length);
    }
  }
}
