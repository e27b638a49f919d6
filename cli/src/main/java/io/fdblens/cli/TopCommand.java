package io.fdblens.cli;

import static com.google.common.collect.Comparators.max;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.cli.report.HistorySpan;
import io.fdblens.cli.report.OpenHistory;
import io.fdblens.cli.report.OutputFormat;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.ReportRequest;
import io.fdblens.cli.report.ReportWindow;
import io.fdblens.cli.report.Times;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "top",
    sortOptions = false,
    description = {
      "Shows the busiest transactions, keys and conflicts, refreshed in place until q is pressed.",
      "Follows the history in --clickhouse, or a live buffer through an embedded ClickHouse.",
      "Without a terminal, or on a capture, it prints once."
    })
final class TopCommand implements Callable<Integer> {
  private static final int RANKINGS = 3;

  /** Those of the heading, the titles, the commands and one notice. */
  private static final int OTHER_LINES = 17;

  /** An ingester that has read up to so short a time ago is taken to be running. */
  private static final Duration RECENT = Duration.ofMinutes(5);

  private final List<Question> questions = Question.ofTop();

  @Option(
      names = "--window",
      paramLabel = "DURATION",
      defaultValue = "1m",
      converter = Times.Span.class,
      description = "How much of the newest history to rank, from 10s to 1d. Default: 1m.")
  private Duration window;

  @Option(
      names = "--interval",
      paramLabel = "DURATION",
      defaultValue = "5s",
      converter = Times.Span.class,
      description = "The pause between refreshes. Default: 5s.")
  private Duration interval;

  @Option(names = "--once", description = "Print once, even in a terminal.")
  private boolean once;

  @Mixin private HistoryOptions history;

  @Mixin private FilterOptions filters;

  @Mixin private RankingOptions rankings;

  @Override
  public Integer call() throws IOException {
    if (window.toSeconds() < 10 || window.compareTo(Duration.ofDays(1)) > 0 || interval.isZero()) {
      throw new Problem(
          BadInput.USAGE, "--window must be from 10s to 1d, and --interval at least 1s");
    }
    int top = rankings.top();
    if (once || history.readsCapture() || !RefreshingScreen.isAvailable()) {
      System.out.write(history.read(opened -> screen(opened, top)).getBytes(UTF_8));
      System.out.flush();
      return 0;
    }
    return history.follow(
        opened -> {
          RefreshingScreen.show(interval, height -> screen(opened, rowsThatFit(height, top)));
          return 0;
        });
  }

  private static int rowsThatFit(int height, int top) {
    return Math.max(Math.min((height - OTHER_LINES) / RANKINGS, top), 1);
  }

  private String screen(OpenHistory opened, int top) {
    Instant end = end(HistorySpan.ofCluster(opened.clickHouse(), opened.cluster()));
    return new ReportRequest(questions, filters.typed(), top, OutputFormat.TEXT)
        .ask(opened, new ReportWindow(end.minus(window), end, null, false))
        .asScreen();
  }

  /** The window moves on while a running ingester finds nothing, so old traffic is not shown. */
  private Instant end(HistorySpan span) {
    Instant now = Instant.now();
    boolean running = !history.readsCapture() && span.readThrough().isAfter(now.minus(RECENT));
    Instant reached = running ? span.readThrough() : span.isEmpty() ? now : span.last();
    return max(span.last(), Instant.ofEpochSecond(reached.getEpochSecond() / 10 * 10));
  }
}
