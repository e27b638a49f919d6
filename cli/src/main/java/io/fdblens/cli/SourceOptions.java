package io.fdblens.cli;

import static java.util.Objects.requireNonNull;

import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where profiles come from. Use it as an exclusive argument group. */
final class SourceOptions {
  @Option(
      names = "--cluster-file",
      paramLabel = "FILE",
      required = true,
      description = "Read the FoundationDB cluster that this file names.")
  private @Nullable Path clusterFile;

  @Option(
      names = "--capture",
      paramLabel = "FILE",
      required = true,
      description = "Read a capture file.")
  private @Nullable Path capture;

  /** A capture tells what share of it has been read. */
  KeySpace open(Spec spec, DoubleConsumer progress) {
    return capture == null
        ? new LiveCluster(requireNonNull(clusterFile), spec.readBudget().bytes())
        : new CaptureFile(capture, progress);
  }
}
