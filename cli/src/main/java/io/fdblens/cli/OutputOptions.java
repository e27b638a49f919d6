package io.fdblens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.cli.report.OutputFormat;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The format of a command's answer and where it goes, as a mixin. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "text|json|html",
      defaultValue = "text",
      description = "Default: text.")
  private OutputFormat format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Default: standard output.")
  private @Nullable Path output;

  OutputFormat format() {
    return format;
  }

  /** Call it before the work, so that a mistyped path wastes none. */
  void check() {
    if (output != null
        && (Files.isDirectory(output)
            || !Files.isDirectory(output.toAbsolutePath().resolveSibling("")))) {
      throw new Problem(BadInput.USAGE, "--output must be a file in a directory that exists");
    }
  }

  void write(String text) throws IOException {
    if (output == null) {
      System.out.write(text.getBytes(UTF_8));
      System.out.flush();
    } else {
      Files.writeString(output, text);
    }
  }
}
