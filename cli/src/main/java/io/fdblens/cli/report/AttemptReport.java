package io.fdblens.cli.report;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import io.fdblens.cli.filter.ShellWords;
import io.fdblens.core.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The answer of {@code fdblens attempt}.
 *
 * @param attempts the one that was asked for, and then any that it lost to
 */
public record AttemptReport(String cluster, List<ShownAttempt> attempts, NextCommands commands) {
  private static final int BAR_WIDTH = 30;
  private static final Duration SURROUNDINGS = Duration.ofMinutes(5);

  /** Shows up to so many of its steps, and as many of its writes. */
  public static AttemptReport ask(OpenHistory history, String id, int rows, boolean ofCapture) {
    AttemptSearch search = new AttemptSearch(history, rows, rows);
    ShownAttempt attempt =
        search
            .anywhere(id)
            .orElseThrow(
                () ->
                    new Problem(
                        "NoSuchAttempt",
                        "the history of %s has no attempt %s; it may be in another cluster, or have expired or been trimmed"
                            .formatted(history.cluster(), ShellWords.quoted(id))));
    Instant began = attempt.began().truncatedTo(SECONDS);
    HistorySpan span = history.span();
    ReportWindow around =
        new ReportWindow(
            max(began.minus(SURROUNDINGS), min(span.first(), began)),
            min(began.plus(SURROUNDINGS), max(span.last(), began.plusSeconds(1))),
            null,
            ofCapture);
    return new AttemptReport(
        history.cluster(),
        search.withWinners(List.of(attempt)),
        new NextCommands(history.arguments(), around, Map.of()));
  }

  public String as(OutputFormat format) {
    return switch (format) {
      case TEXT -> text();
      case JSON -> attempt().json().put("cluster", cluster).toPrettyString() + "\n";
      case HTML -> HtmlReport.of(this);
    };
  }

  ShownAttempt attempt() {
    return attempts.get(0);
  }

  private String text() {
    ShownAttempt attempt = attempt();
    StringBuilder text = new StringBuilder();
    text.append(Cells.printable("Attempt %s in %s".formatted(attempt.id(), cluster))).append('\n');
    text.append(attempt.headline()).append(".\n\n");
    attempt.facts().forEach((label, fact) -> text.append("  %-11s  %s\n".formatted(label, fact)));
    List<DisplayColumn> columns =
        ShownAttempt.columns("start", "took", "bar", "bytes", "operation", "step_detail");
    text.append(
        TextReport.block(
            "Timeline",
            TextTable.of(columns, List.of(), attempt.steps().stream().map(this::drawn).toList())
                + attempt.stepsNote().indent(2)));
    String writes =
        attempt.writes().isEmpty()
            ? ""
            : TextTable.of(ShownAttempt.WRITE_COLUMNS, List.of(), attempt.writes());
    text.append(TextReport.block("Writes", writes + attempt.writesNote().indent(2)));
    String next =
        commands.from(attempt).stream().map(TextReport::prompt).collect(joining()).indent(2);
    return text.append(TextReport.block("Next", next)).toString();
  }

  /** A step with its bar, which is never too short to see. */
  private JsonNode drawn(JsonNode step) {
    int from = Math.min((int) (BAR_WIDTH * attempt().startShare(step)), BAR_WIDTH - 1);
    int length = (int) Math.max(Math.round(BAR_WIDTH * attempt().lengthShare(step)), 1);
    String mark =
        step.get("operation").asText().equals("idle") ? "░" : step.get("took").isNull() ? "x" : "█";
    String bar = " ".repeat(from) + mark.repeat(Math.min(length, BAR_WIDTH - from));
    return step.<ObjectNode>deepCopy()
        .put("bar", "|" + Strings.padEnd(bar, BAR_WIDTH, ' ') + "|")
        .put("step_detail", ShownAttempt.detail(step));
  }
}
