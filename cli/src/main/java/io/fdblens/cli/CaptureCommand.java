package io.fdblens.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.export.CaptureExport;
import io.fdblens.ingester.export.CaptureExport.Privacy;
import io.fdblens.ingester.source.KeySpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "capture",
    description = {
      "Saves the buffer to a capture file, with written values blanked.",
      "Given a capture, it makes a blanked copy."
    })
final class CaptureCommand implements Callable<Integer> {
  @ArgGroup(multiplicity = "1")
  private SourceOptions source;

  @Option(
      names = "--capture-mutation-values",
      description = "Keep the values that transactions wrote.")
  private boolean keepValues;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "A ProfileAnalyzer or its bare spec, whose masked prefixes are masked in the file.")
  private @Nullable Path config;

  @Parameters(paramLabel = "OUT", description = "The file to write, such as prod.fdbkv.gz.")
  private Path out;

  /** The file appears only when it is whole, and only its owner may read it. */
  @Override
  public Integer call() throws IOException {
    Path directory = out.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(directory) || (Files.exists(out) && !Files.isRegularFile(out))) {
      throw new Problem(BadInput.USAGE, out + " must be a file in a directory that exists");
    }
    Spec spec = config == null ? Spec.defaults() : Specs.readConfig(config);
    String maskKey = MaskKey.orRandom();
    Path partial = Files.createTempFile(directory, ".fdblens", ".partial");
    partial.toFile().deleteOnExit();
    long records;
    try (Progress progress = new Progress("Capturing");
        KeySpace keys = source.open(spec, progress)) {
      records = CaptureExport.save(keys, partial, new Privacy(keepValues, spec, maskKey), progress);
    }
    Files.move(partial, out, ATOMIC_MOVE);
    System.err.printf(
        "Saved %d records to %s, %s%s%n",
        records,
        out,
        keepValues ? "with values" : "values blanked",
        spec.masksKeys() ? ", ids masked" : "");
    return 0;
  }
}
