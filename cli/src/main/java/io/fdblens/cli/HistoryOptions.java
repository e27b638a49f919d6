package io.fdblens.cli;

import io.fdblens.cli.filter.ShellWords;
import io.fdblens.cli.report.HistorySpan;
import io.fdblens.cli.report.OpenHistory;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Which history a command reads, as a mixin: a stored one, or that of a capture or a buffer. */
final class HistoryOptions {
  private static final List<String> FLAGS =
      List.of(
          "--capture",
          "--cluster-file",
          "--clickhouse",
          "--database",
          "--clickhouse-ca",
          "--cluster-name",
          "--config");

  @Mixin private ClickHouseOptions clickHouse;

  @ArgGroup private @Nullable SourceOptions source;

  @Mixin private ConfigOptions configOptions;

  @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
  private CommandSpec command;

  /** Whether the history comes straight from a capture or a buffer, and is no longer than that. */
  boolean readsSource() {
    return source != null;
  }

  boolean readsCapture() {
    return parsed().hasMatchedOption("--capture");
  }

  /** Gives the history as it is now to some work. */
  <T> T read(Function<OpenHistory, T> work) throws IOException {
    return open(false, work);
  }

  /** The same, but a live buffer goes on being read while the work lasts. */
  <T> T follow(Function<OpenHistory, T> work) throws IOException {
    return open(!readsCapture(), work);
  }

  private <T> T open(boolean following, Function<OpenHistory, T> work) throws IOException {
    Spec spec = configOptions.spec();
    String name = configOptions.clusterName(spec);
    if (source == null) {
      Endpoint endpoint =
          clickHouse
              .endpoint(spec.clickhouse())
              .orElseThrow(
                  () ->
                      new Problem(
                          BadInput.USAGE,
                          "give --clickhouse URL, --capture FILE or --cluster-file FILE"));
      return connect(endpoint, name, work);
    }
    if (clickHouse.endpoint(Spec.defaults().clickhouse()).isPresent()) {
      throw new Problem(
          BadInput.USAGE,
          "give either --clickhouse or a source; to store a source in ClickHouse, use fdblens ingest");
    }
    try (PrivateHistory history = new PrivateHistory()) {
      return connect(history.load(source, spec, name, following), name, work);
    }
  }

  private <T> T connect(Endpoint endpoint, @Nullable String name, Function<OpenHistory, T> work) {
    try (ClickHouse database = new ClickHouse(endpoint)) {
      return work.apply(new OpenHistory(database, HistorySpan.of(database, name), arguments()));
    }
  }

  private List<String> arguments() {
    return FLAGS.stream()
        .flatMap(flag -> Stream.ofNullable(parsed().matchedOption(flag)))
        .map(
            option -> ShellWords.option(option.longestName(), option.originalStringValues().get(0)))
        .toList();
  }

  private ParseResult parsed() {
    return command.commandLine().getParseResult();
  }
}
