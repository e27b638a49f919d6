package io.fdblens.ingester.source;

import com.apple.foundationdb.KeyValue;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Writes the format that {@link CaptureRows} reads. Rows must come in key order. */
public final class CaptureWriter implements AutoCloseable {
  private static final int BUFFER = 1 << 16;

  private final DataOutputStream out;

  public CaptureWriter(Path file) {
    try {
      out =
          new DataOutputStream(
              new BufferedOutputStream(
                  new GZIPOutputStream(Files.newOutputStream(file), BUFFER), BUFFER));
      out.write(CaptureRows.MAGIC);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void write(KeyValue row) {
    try {
      out.writeInt(Integer.reverseBytes(row.getKey().length));
      out.write(row.getKey());
      out.writeInt(Integer.reverseBytes(row.getValue().length));
      out.write(row.getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
