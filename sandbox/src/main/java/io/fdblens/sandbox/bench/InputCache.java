package io.fdblens.sandbox.bench;

import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.CaptureWriter;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.traffic.Traffic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps what is slow to make, for later runs. Only what was finished gets its name. */
record InputCache(ScratchDirectory directory) {
  Input input(Traffic traffic) {
    String name =
        "%s-%d-%.1f-%d"
            .formatted(traffic.workload(), traffic.events(), traffic.density(), traffic.seed())
            .toLowerCase(Locale.ROOT);
    String file = "capture.fdbkv.gz";
    ScratchDirectory made = keep(name, into -> write(traffic, into, file));
    return new Input(made.file(file), traffic.workload());
  }

  /** The file ends with the index that {@code fdblens capture} gives it. */
  private static void write(Traffic traffic, ScratchDirectory directory, String file) {
    try (ScratchDirectory scratch = directory.directory("generated")) {
      traffic.write(scratch.file(file));
      try (CaptureFile in = new CaptureFile(scratch.file(file));
          CaptureWriter out = new CaptureWriter(directory.file(file))) {
        in.scan(
            new byte[0],
            new byte[] {-1, -1},
            row -> {
              out.write(row);
              return true;
            });
      }
    }
  }

  /** Opens the input's history as the ingester stores it, under this build's views. */
  BenchDatabase ingested(String name, Supplier<Input> input) {
    ScratchDirectory stored =
        keep(
            name,
            into -> {
              try (BenchDatabase database = new BenchDatabase(into)) {
                TimedCommand.of(into, input.get().ingest(database, into));
                database.settle();
              }
            });
    BenchDatabase database = new BenchDatabase(stored);
    database.renewViews();
    database.settle();
    return database;
  }

  ScratchDirectory keep(String name, Consumer<ScratchDirectory> maker) {
    Path finished = directory.file(name);
    if (!Files.exists(finished)) {
      System.err.println("Making " + finished);
      directory.directory(name + ".unfinished").close();
      ScratchDirectory unfinished = directory.directory(name + ".unfinished");
      maker.accept(unfinished);
      try {
        Files.move(unfinished.path(), finished);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return new ScratchDirectory(finished);
  }
}
