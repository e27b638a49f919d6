package io.fdblens.cli;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    sortOptions = false,
    description = {
      "Judges a release by Load, latency, bytes, errors, commits, conflicts and hot keys.",
      "Exits with 1 if too little was recorded to judge."
    },
    footer = "%nA TIME is " + Times.FORMS + ".")
final class CompareCommand implements Callable<Integer> {
  /** Clients flush every 10 s, and a conflict is blamed up to 50 s after that. */
  private static final Duration SETTLING = Duration.ofSeconds(70);

  @Option(
      names = "--at",
      paramLabel = "TIME",
      required = true,
      converter = Times.Moment.class,
      description = "The time of the release.")
  private Instant at;

  @Option(
      names = "--window",
      paramLabel = "DURATION",
      defaultValue = "15m",
      converter = Times.Span.class,
      description = "How much to compare on each side, such as 90s or 1h. Default: 15m.")
  private Duration window;

  @Option(names = "--fail-on-regression", description = "Exit with 1 if anything is worse.")
  private boolean failOnRegression;

  @Option(
      names = "--wait",
      description = "First wait until the window after the release is stored.")
  private boolean await;

  @Mixin private HistoryOptions history;

  @Mixin private FilterOptions filters;

  @Mixin private RankingOptions rankings;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (window.toSeconds() < 20 || at.minus(window).isBefore(Instant.EPOCH)) {
      throw new Problem(BadInput.USAGE, "--window must be at least 20s, and begin after 1970");
    }
    if (filters.hasKey()) {
      throw new Problem(
          BadInput.USAGE,
          "a release is judged on totals, which --key cannot narrow; use --pattern or --prefix");
    }
    output.check();
    ReportRequest request =
        new ReportRequest(Question.ofCompare(), filters.typed(), rankings.top(), output.format());
    Instant settled = at.plus(window).plus(SETTLING);
    long millis = Duration.between(Instant.now(), settled).toMillis();
    if (millis > 0 && await) {
      System.err.println("Waiting until " + settled);
      Thread.sleep(millis);
    } else if (millis > 0 && failOnRegression) {
      throw new Problem(
          BadInput.USAGE,
          "the window after the release is not all stored until %s; add --wait, or shorten --window"
              .formatted(settled));
    }
    ReportWindow sides = new ReportWindow(at.minus(window), at.plus(window), at, false);
    Report report = history.read(opened -> request.ask(opened, sides));
    output.write(report.as(output.format()));
    judge(report);
    return 0;
  }

  /** A gate must not pass because it saw too little, so that is an error even without the flag. */
  private void judge(Report report) {
    List<JsonNode> reasons = report.rows("verdict");
    String verdict = reasons.get(0).get("verdict").asText();
    String first = reasons.get(0).get("reason").asText();
    if (verdict.equals("cannot judge")) {
      throw new Problem("NothingToCompare", "cannot judge the release: " + first);
    }
    if (failOnRegression && verdict.equals("fail")) {
      long worse =
          reasons.stream().filter(row -> row.get("finding").asText().equals("worse")).count();
      throw new Problem(
          "Regression",
          "%d %s worse after the release: %s"
              .formatted(worse, worse == 1 ? "measure is" : "measures are", first));
    }
  }
}
