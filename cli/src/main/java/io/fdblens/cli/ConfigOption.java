package io.fdblens.cli;

import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The spec that a command works to, as a mixin. */
final class ConfigOption {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A ProfileAnalyzer or its bare spec, in YAML. Flags win over it.")
  private @Nullable Path file;

  Spec spec() {
    return file == null ? Spec.defaults() : Specs.readConfig(file);
  }
}
