package io.fdblens.cli.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report for a terminal. */
final class TextReport {
  /** The last column is never cut, so that a key or a shape can be copied. */
  private static final int WIDEST_INNER_COLUMN = 60;

  private TextReport() {}

  static String of(Report report) {
    StringBuilder text = new StringBuilder();
    text.append(report.title()).append(", ").append(report.scope().describe()).append('\n');
    for (Answer answer : report.shown()) {
      String title = answer.question().title();
      switch (answer.question().layout()) {
        case VERDICT -> text.insert(0, verdict(answer) + "\n");
        case NOTICES -> text.append(notices(answer));
        case FIGURES -> text.append(figures(answer));
        case FINDINGS -> text.append("\n" + title + "\n" + findings(answer));
        default -> text.append("\n" + title + "\n" + table(answer));
      }
    }
    return text.toString();
  }

  private static String verdict(Answer answer) {
    List<Map<String, String>> reasons = answer.cells();
    return reasons.stream()
        .map(row -> "  " + row.get("finding") + ": " + row.get("reason") + "\n")
        .collect(joining("", "Verdict: " + reasons.get(0).get("verdict") + "\n", ""));
  }

  private static String notices(Answer answer) {
    return answer.cells().stream()
        .map(row -> row.get("level") + ": " + row.get("message") + "\n")
        .collect(joining());
  }

  private static String figures(Answer answer) {
    return answer.rows().stream()
        .map(
            row ->
                answer.question().columns().stream()
                    .map(column -> column.title() + " " + Cells.of(row, column))
                    .collect(joining("   ", answer.question().title() + ":  ", "\n")))
        .collect(joining());
  }

  private static String findings(Answer answer) {
    StringBuilder text = new StringBuilder(answer.rows().isEmpty() ? "  none\n" : "");
    for (Map<String, String> row : answer.findings()) {
      text.append(
          "  %-6s  %s: %s\n"
              .formatted(row.get("severity"), row.get("finding"), row.get("subject")));
      String example = "".equals(row.get("example_id")) ? "" : ", such as " + row.get("example_id");
      Stream.of(
              row.get("evidence") + ".",
              "Seen %s. Cost %s. %s sampled%s."
                  .formatted(row.get("during"), row.get("cost"), row.get("sampled"), example),
              requireNonNull(row.get("advice")))
          .filter(line -> !line.isEmpty())
          .forEach(line -> text.append(" ".repeat(10)).append(line).append('\n'));
    }
    return text.toString();
  }

  private static String table(Answer answer) {
    if (answer.rows().isEmpty()) {
      return "  none\n";
    }
    List<Column> columns = answer.question().brief();
    List<StringBuilder> lines =
        IntStream.rangeClosed(0, answer.rows().size()).mapToObj(i -> new StringBuilder()).toList();
    for (Column column : columns) {
      boolean last = column.equals(columns.get(columns.size() - 1));
      List<String> cells = new ArrayList<>(List.of(column.title()));
      for (JsonNode row : answer.rows()) {
        String cell = Cells.of(row, column);
        cells.add(last ? cell : Ascii.truncate(cell, WIDEST_INNER_COLUMN, "..."));
      }
      int width = cells.stream().mapToInt(String::length).max().orElseThrow();
      for (int i = 0; i < cells.size(); i++) {
        lines
            .get(i)
            .append("  ")
            .append(
                column.numeric()
                    ? Strings.padStart(cells.get(i), width, ' ')
                    : Strings.padEnd(cells.get(i), last ? 0 : width, ' '));
      }
    }
    return lines.stream().collect(joining("\n", "", "\n"));
  }
}
