package io.fdblens.sandbox.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.run.IngestConfig;
import io.fdblens.ingester.run.Ingester;
import io.fdblens.ingester.source.CaptureFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Loads one capture into the database under one new cluster name after another. */
final class OtherWriters implements AutoCloseable {
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final List<String> loaded = new ArrayList<>();
  private final CompletableFuture<Void> writing;

  OtherWriters(Endpoint endpoint, Path capture) {
    writing =
        CompletableFuture.runAsync(
            () -> write(endpoint, capture), work -> new Thread(work).start());
  }

  private void write(Endpoint endpoint, Path capture) {
    do {
      String name = "neighbour-" + loaded.size();
      try (CaptureFile source = new CaptureFile(capture)) {
        new Ingester(IngestConfig.once(name, endpoint, Spec.defaults()), source).run();
        loaded.add(name);
      } catch (Problem serverDown) {
        // The same name is tried again.
      }
    } while (!Uninterruptibles.awaitUninterruptibly(stopping, Duration.ofSeconds(8)));
  }

  /** Stops, and returns the names that were loaded to the end. */
  List<String> finish() {
    close();
    return loaded;
  }

  @Override
  public void close() {
    stopping.countDown();
    writing.join();
  }
}
