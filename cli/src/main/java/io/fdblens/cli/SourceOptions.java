package io.fdblens.cli;

import static java.util.Objects.requireNonNull;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.ConnectionString;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.LiveCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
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

  /**
   * Reads from a copy from now on, and only if it has this hash. The operator checks where a
   * changed cluster file leads before it lets an ingester follow it.
   */
  void pinClusterFile(String hash) {
    if (clusterFile == null) {
      return;
    }
    try {
      String connection = ConnectionString.parse(Files.readString(clusterFile));
      if (!ConnectionString.hash(connection).equals(hash)) {
        throw new Problem(
            "ClusterFileChanged",
            "the cluster file has changed, and is not used until the operator has checked it");
      }
      clusterFile = Files.writeString(Files.createTempFile("fdblens", ".cluster"), connection);
      clusterFile.toFile().deleteOnExit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a capture, the consumer is told what share of it has been read. */
  KeySpace open(Spec spec, DoubleConsumer progress) {
    return capture == null
        ? new LiveCluster(requireNonNull(clusterFile), spec.readBudget().bytes())
        : new CaptureFile(capture, progress);
  }
}
