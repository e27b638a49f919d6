package io.fdblens.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.ReportOptions.Window;
import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.Report;
import io.fdblens.cli.report.Times;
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
    description = "Ranks what changed at a release in load, conflicts, hot keys and latency.",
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

  @Mixin private ReportOptions options;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (window.toSeconds() < 20 || at.minus(window).isBefore(Instant.EPOCH)) {
      throw new Problem("InvalidUsage", "--window must be at least 20s, and begin after 1970");
    }
    Instant settled = at.plus(window).plus(SETTLING);
    long millis = Duration.between(Instant.now(), settled).toMillis();
    if (millis > 0 && await) {
      System.err.println("Waiting until " + settled);
      Thread.sleep(millis);
    } else if (millis > 0 && failOnRegression) {
      throw new Problem(
          "InvalidUsage",
          "the window after the release is not all stored until %s; add --wait, or shorten --window"
              .formatted(settled));
    }
    judge(
        options.write(
            Question.ofCompare(), history -> new Window(at.minus(window), at.plus(window), at)));
    return 0;
  }

  /** A gate must not pass because it saw nothing. */
  private void judge(Report report) {
    for (String side : List.of("before", "after")) {
      if (report.rows("load").stream().allMatch(row -> row.get("sampled_" + side).asLong() == 0)) {
        throw new Problem(
            "NothingToCompare", "nothing was sampled in the window " + side + " the release");
      }
    }
    List<JsonNode> worse =
        report.answers().stream()
            .flatMap(answer -> answer.rows().stream())
            .filter(row -> row.path("verdict").asText().equals("worse"))
            .toList();
    if (failOnRegression && !worse.isEmpty()) {
      throw new Problem(
          "Regression",
          "%d %s worse after the release, such as %s"
              .formatted(
                  worse.size(),
                  worse.size() == 1 ? "measure is" : "measures are",
                  worse.get(0).get("subject").asText()));
    }
  }
}
