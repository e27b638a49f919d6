package io.fdblens.cli;

import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give a command its spec and its cluster name, as a mixin. */
final class ConfigOptions {
  /** The cluster name when neither a flag nor the spec gives one. */
  static final String DEFAULT_CLUSTER = "default";

  @Option(
      names = "--cluster-name",
      paramLabel = "NAME",
      description =
          "The label on a cluster's rows. Default: "
              + DEFAULT_CLUSTER
              + " when storing, and the only one there is when reading.")
  private @Nullable String clusterName;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A ProfileAnalyzer or its bare spec, in YAML. Flags win over it.")
  private @Nullable Path file;

  Spec spec() {
    return file == null ? Spec.defaults() : Specs.readConfig(file);
  }

  /** The flag wins over the spec, and is held to the same rule. */
  @Nullable String clusterName(Spec spec) {
    return (clusterName == null ? spec : Specs.config(Map.of("clusterName", clusterName)))
        .clusterName();
  }
}
