package io.fdblens.cli;

import io.fdblens.cli.report.AttemptReport;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "attempt",
    sortOptions = false,
    description = {
      "Shows one attempt as a timeline: its reads, idle time, writes and outcome.",
      "Searches all the history in --clickhouse, or else a capture or a live buffer."
    })
final class AttemptCommand implements Callable<Integer> {
  private static final int ID_LENGTH = 16;
  private static final int MOST_ROWS = 20_000;

  @Parameters(paramLabel = "ID", description = "As a report, fdblens top or Grafana shows it.")
  private String typedId;

  @Option(
      names = "--rows",
      paramLabel = "N",
      defaultValue = "100",
      description = "The most steps and writes to show, up to 20000. Default: 100.")
  private int rows;

  @Mixin private HistoryOptions history;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    // A finding's sentence ends in the id, so its full stop is easily copied too.
    String id = typedId.strip().replaceFirst("(?<=^.{16})\\.$", "");
    if (id.length() != ID_LENGTH) {
      throw new Problem(
          BadInput.USAGE,
          "an attempt's id has 16 characters; to find the attempts of a name, use fdblens report --name");
    }
    if (rows < 1 || rows > MOST_ROWS) {
      throw new Problem(BadInput.USAGE, "--rows must be between 1 and " + MOST_ROWS);
    }
    output.check();
    AttemptReport report =
        history.read(opened -> AttemptReport.ask(opened, id, rows, history.readsCapture()));
    output.write(report.as(output.format()));
    return 0;
  }
}
