package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.source.FdbConnection;
import io.fdblens.ingester.source.Profiling;
import io.fdblens.ingester.source.ProfilingSettings;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "profiling", description = "Shows or changes a cluster's profiling settings.")
final class ProfilingCommand {
  @Command(description = "Shows the sample rate, the buffer's size limit and its use.")
  void get(@Mixin Target target) {
    target.change(profiling -> {});
  }

  @Command(description = "Sets the sample rate, and always a size limit with it.")
  void set(
      @Mixin Target target,
      @Option(
              names = "--sample-rate",
              paramLabel = "RATE",
              required = true,
              description = "The share of attempts to profile, such as 0.01.")
          double rate,
      @Option(
              names = "--buffer-size",
              paramLabel = "SIZE",
              defaultValue = "100M",
              description = "Such as 100M, 100Mi or 100MB. Default: 100M.")
          String size) {
    Spec checked = Specs.config(Map.of("sampleRate", rate, "bufferSize", size));
    target.change(profiling -> profiling.set(rate, checked.bufferSize().bytes()));
  }

  @Command(description = "Turns profiling off. The buffer keeps what it holds.")
  void off(@Mixin Target target) {
    target.change(Profiling::off);
  }

  static final class Target {
    @Option(
        names = "--cluster-file",
        paramLabel = "FILE",
        required = true,
        description = "The cluster's file.")
    private Path clusterFile;

    @Option(
        names = "--timeout",
        paramLabel = "SECONDS",
        defaultValue = "15",
        description = "Default: 15.")
    private int timeout;

    @Option(
        names = "--database-id",
        paramLabel = "ID",
        description = "Refuse unless the cluster is this database.")
    private @Nullable String databaseId;

    /** Prints the settings that are in force afterwards. */
    void change(Consumer<Profiling> change) {
      if (timeout < 1 || timeout > 86_400) {
        throw new Problem(BadInput.USAGE, "--timeout must be from 1 to 86400 seconds");
      }
      try (FdbConnection connection = new FdbConnection(clusterFile, Duration.ofSeconds(timeout))) {
        Profiling profiling = new Profiling(connection, databaseId);
        change.accept(profiling);
        ProfilingSettings now = profiling.get();
        System.out.printf(
            "sample rate:  %s%nsize limit:   %s%nbuffer:       %d bytes%ndatabase id:  %s%n",
            now.sampleRate() == 0
                ? (now.rateIsSet()
                    ? "off"
                    : "not set: off, but in clients with the knob csi_sampling_probability")
                : BigDecimal.valueOf(now.sampleRate()).stripTrailingZeros().toPlainString(),
            now.sizeLimit() == ProfilingSettings.NO_LIMIT ? "none" : now.sizeLimit() + " bytes",
            now.bufferBytes(),
            now.databaseId().isEmpty() ? "none" : now.databaseId());
      }
    }
  }
}
