package io.fdblens.cli;

import static com.google.common.collect.Comparators.max;
import static java.time.temporal.ChronoUnit.SECONDS;

import io.fdblens.cli.report.HistorySpan;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.Report;
import io.fdblens.cli.report.ReportRequest;
import io.fdblens.cli.report.ReportWindow;
import io.fdblens.cli.report.Times;
import io.fdblens.core.BadInput;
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

  @Mixin private HistoryOptions history;

  @Mixin private FilterOptions filters;

  @Mixin private RankingOptions rankings;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    if (since != null && !since.isBefore(until == null ? Instant.now() : until)) {
      throw new Problem(BadInput.USAGE, "--since must be before --until, and in the past");
    }
    output.check();
    ReportRequest request =
        new ReportRequest(Question.ofReport(), filters.typed(), rankings.top(), output.format());
    Report report = history.read(opened -> request.ask(opened, window(opened.span())));
    output.write(report.as(output.format()));
    return 0;
  }

  private ReportWindow window(HistorySpan span) {
    Instant end = until;
    if (end == null) {
      boolean beyond = span.isEmpty() || (since != null && !since.isBefore(span.last()));
      end = beyond ? Instant.now().truncatedTo(SECONDS) : span.last();
    }
    boolean implied = history.readsCapture() && since == null && until == null;
    return new ReportWindow(since == null ? defaultStart(span, end) : since, end, null, implied);
  }

  private Instant defaultStart(HistorySpan span, Instant end) {
    Instant hourBefore = max(end.minus(Duration.ofHours(1)), Instant.EPOCH);
    if (span.isEmpty() || !span.first().isBefore(end)) {
      return hourBefore;
    }
    return history.readsSource() ? span.first() : max(span.first(), hourBefore);
  }
}
