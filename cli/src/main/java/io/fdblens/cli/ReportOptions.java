package io.fdblens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.cli.report.History;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.Report;
import io.fdblens.cli.report.Scope;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code report} and {@code compare} share: where the history is, and where answers go. */
final class ReportOptions {
  record Window(Instant since, Instant until, @Nullable Instant at) {}

  @Mixin private ClickHouseOptions clickHouse;

  @ArgGroup private @Nullable SourceOptions source;

  @Mixin private ConfigOptions configOptions;

  @Option(names = "--prefix", paramLabel = "NAME", description = "Keep this prefix. Repeatable.")
  private List<String> prefixes = new ArrayList<>();

  @Option(names = "--pattern", paramLabel = "NAME", description = "Keep this pattern. Repeatable.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Keep the transactions of this name. Repeatable.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--shape",
      paramLabel = "SHAPE",
      description = "Keep the transactions of this shape. Repeatable.")
  private List<String> shapes = new ArrayList<>();

  @Option(names = "--tenant", paramLabel = "NAME", description = "Keep this tenant. Repeatable.")
  private List<String> tenants = new ArrayList<>();

  @Option(
      names = "--datacenter",
      paramLabel = "NAME",
      description = "Keep this data centre's clients. Repeatable.")
  private List<String> datacenters = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      defaultValue = "10",
      description = "Rows in each ranking, up to 1000. Default: 10.")
  private int top;

  @Option(
      names = "--format",
      paramLabel = "text|json|html",
      defaultValue = "text",
      description = "Default: text.")
  private Report.Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Default: standard output.")
  private @Nullable Path output;

  /** Whether the history comes straight from a capture or a buffer, and is no longer than that. */
  boolean readsSource() {
    return source != null;
  }

  /**
   * Asks the questions about the window that fits the cluster's history, and writes the answers.
   */
  Report write(List<Question> questions, Function<History, Window> window) throws IOException {
    if (top < 1 || top > 1000) {
      throw new Problem("InvalidUsage", "--top must be between 1 and 1000");
    }
    if (output != null
        && (Files.isDirectory(output)
            || !Files.isDirectory(output.toAbsolutePath().resolveSibling("")))) {
      throw new Problem("InvalidUsage", "--output must be a file in a directory that exists");
    }
    Report report = ask(questions, window);
    byte[] text = report.as(format).getBytes(UTF_8);
    if (output == null) {
      System.out.write(text);
      System.out.flush();
    } else {
      Files.write(output, text);
    }
    return report;
  }

  private Report ask(List<Question> questions, Function<History, Window> window)
      throws IOException {
    Spec spec = configOptions.spec();
    String name = configOptions.clusterName(spec);
    if (source == null) {
      Endpoint endpoint =
          clickHouse
              .endpoint(spec.clickhouse())
              .orElseThrow(
                  () ->
                      new Problem(
                          "InvalidUsage",
                          "give --clickhouse URL, --capture FILE or --cluster-file FILE"));
      return ask(endpoint, name, questions, window);
    }
    if (clickHouse.endpoint(Spec.defaults().clickhouse()).isPresent()) {
      throw new Problem(
          "InvalidUsage",
          "give either --clickhouse or a source; to store a source in ClickHouse, use fdblens ingest");
    }
    try (PrivateHistory history = new PrivateHistory()) {
      return ask(history.load(source, spec, name), name, questions, window);
    }
  }

  private Report ask(
      Endpoint endpoint,
      @Nullable String name,
      List<Question> questions,
      Function<History, Window> windowOf) {
    try (ClickHouse database = new ClickHouse(endpoint)) {
      History history = History.of(database, name);
      Window window = windowOf.apply(history);
      Map<String, List<String>> filters =
          Map.of(
              "prefix",
              prefixes,
              "pattern",
              patterns,
              "name",
              names,
              "shape",
              shapes,
              "tenant",
              tenants,
              "datacenter",
              datacenters);
      Scope scope =
          new Scope(history.cluster(), window.since(), window.until(), window.at(), filters, top);
      return Report.ask(database, questions, scope, format);
    }
  }
}
