package io.fdblens.cli;

import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.export.JsonExport;
import io.fdblens.ingester.source.KeySpace;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;

@Command(
    name = "decode",
    description = {
      "Prints the buffer's records as JSON Lines. Values appear only as sizes.",
      "Records that cannot be printed are counted on standard error."
    })
final class DecodeCommand implements Callable<Integer> {
  private static final int BROKEN_PIPE = 141;

  @ArgGroup(multiplicity = "1")
  private SourceOptions source;

  @Override
  public Integer call() {
    Map<String, Long> losses = new LinkedHashMap<>();
    try (Progress progress = new Progress("Decoding", Progress.besideOutput());
        KeySpace keys = source.open(Spec.defaults(), progress)) {
      JsonExport.write(
          keys, new FileOutputStream(FileDescriptor.out), loss -> count(loss, losses), progress);
    } catch (IOException e) {
      if ("Broken pipe".equals(e.getMessage())) {
        return BROKEN_PIPE;
      }
      throw new Problem("FileError", "cannot write the output: " + e.getMessage(), e);
    }
    losses.forEach((cause, records) -> System.err.printf("fdblens: %d %s%n", records, cause));
    return 0;
  }

  private static void count(Loss loss, Map<String, Long> losses) {
    losses.merge(loss.reason().label() + ": " + loss.detail(), loss.records(), Long::sum);
  }
}
