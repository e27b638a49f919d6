package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.ingester.forget.HistoryEraser;
import io.fdblens.ingester.forget.HistoryEraser.Found;
import io.fdblens.ingester.forget.PrefixToErase;
import io.fdblens.ingester.source.Bytes;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
    name = "forget",
    sortOptions = false,
    description = {
      "Erases a cluster's history from ClickHouse, or the keys under a prefix.",
      "Without --yes it only says what it would erase."
    })
final class ForgetCommand implements Runnable {
  @Mixin private ClickHouseOptions clickHouse;

  @Mixin private ConfigOptions configOptions;

  @Option(
      names = "--prefix",
      paramLabel = "KEY",
      description = "Erase only the keys that start with these bytes, as fdbcli writes them.")
  private @Nullable String prefix;

  @Option(names = "--yes", description = "Erase. It cannot be undone.")
  private boolean confirmed;

  @picocli.CommandLine.Spec private CommandSpec command;

  @Override
  public void run() {
    Spec spec = configOptions.spec();
    String cluster = configOptions.clusterName(spec);
    if (cluster == null) {
      throw new Problem(BadInput.USAGE, "give --cluster-name, or clusterName in --config");
    }
    Endpoint endpoint = clickHouse.required(spec.clickhouse());
    PrefixToErase keys = prefix == null ? null : parse(prefix);
    PrintWriter out = command.commandLine().getOut();
    try (HistoryEraser eraser =
        new HistoryEraser(endpoint, spec.clickhouse().servers(url -> url), cluster, keys)) {
      describe(out, cluster, keys, eraser.findOrRefuse());
      if (eraser.isIngesterRunning()) {
        out.println("Its ingester is running, and will store what arrives from now on.");
      }
      if (!confirmed) {
        throw new Problem("NotConfirmed", "nothing was erased; add --yes to erase it");
      }
      eraser.erase();
    }
    out.println("Erased.");
  }

  private static PrefixToErase parse(String text) {
    Spec one = Specs.config(Map.of("prefixes", List.of(text)));
    return new PrefixToErase(Bytes.of(Objects.requireNonNull(one.prefixes().get(0).key())));
  }

  private static void describe(
      PrintWriter out, String cluster, @Nullable PrefixToErase keys, Found found) {
    out.println(
        keys == null
            ? "To erase: all history of %s".formatted(cluster)
            : "To erase: the keys under %s in %s, in every tenant"
                .formatted(keys.bytes(), cluster));
    if (found.isEmpty()) {
      out.println("  None of it is stored. Check the spelling.");
      return;
    }
    if (found.attempts() > 0) {
      out.printf(
          "  %s%d attempts, from %s to %s UTC%n",
          keys == null ? "" : "the keys and their values in ",
          found.attempts(),
          found.first(),
          found.last());
    }
    out.printf("  %d rows of summaries%n", found.summaries());
    if (keys != null) {
      out.printf("  %d names of patterns and prefixes%n", found.names());
    }
  }
}
