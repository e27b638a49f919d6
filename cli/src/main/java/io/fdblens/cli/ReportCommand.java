package io.fdblens.cli;

import static com.google.common.collect.Comparators.max;
import static java.time.temporal.ChronoUnit.SECONDS;

import io.fdblens.cli.ReportOptions.Window;
import io.fdblens.cli.report.History;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.Times;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    sortOptions = false,
    description = {
      "Shows what loads the database, its hot spots and its conflicts.",
      "Reads the history in --clickhouse, or else a capture or a live buffer through an embedded ClickHouse."
    },
    footer = "%nA TIME is " + Times.FORMS + ".")
final class ReportCommand implements Callable<Integer> {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = Times.Moment.class,
      description = "Default: an hour before --until, or the start of a capture or a buffer.")
  private @Nullable Instant since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = Times.Moment.class,
      description = "Default: the end of the stored history.")
  private @Nullable Instant until;

  @Mixin private ReportOptions options;

  @Override
  public Integer call() throws IOException {
    if (since != null && !since.isBefore(until == null ? Instant.now() : until)) {
      throw new Problem("InvalidUsage", "--since must be before --until, and in the past");
    }
    options.write(Question.ofReport(), this::window);
    return 0;
  }

  private Window window(History history) {
    Instant end = until;
    if (end == null) {
      boolean beyond = history.isEmpty() || (since != null && !since.isBefore(history.last()));
      end = beyond ? Instant.now().truncatedTo(SECONDS) : history.last();
    }
    if (since != null) {
      return new Window(since, end, null);
    }
    Instant hourBefore = max(end.minus(Duration.ofHours(1)), Instant.EPOCH);
    if (history.isEmpty() || !history.first().isBefore(end)) {
      return new Window(hourBefore, end, null);
    }
    return new Window(
        options.readsSource() ? history.first() : max(history.first(), hourBefore), end, null);
  }
}
