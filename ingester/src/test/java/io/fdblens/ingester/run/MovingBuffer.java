package io.fdblens.ingester.run;

import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import java.nio.file.Path;
import java.util.function.Function;

/** A buffer that a test moves on under a running ingester. */
final class MovingBuffer implements KeySpace {
  private CaptureFile now;

  MovingBuffer(Path capture) {
    now = new CaptureFile(capture);
  }

  synchronized void become(Path capture) {
    now.close();
    now = new CaptureFile(capture);
  }

  @Override
  public synchronized <T> T read(Function<Snapshot, T> reads) {
    return now.read(reads);
  }

  @Override
  public boolean live() {
    return false;
  }

  @Override
  public synchronized void close() {
    now.close();
  }
}
