package io.fdblens.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A report for a terminal. */
final class TextReport {
  private static final int MOST_REGRESSIONS = 5;

  private TextReport() {}

  static String of(Report report) {
    String terms =
        report.terms(Question::brief).stream()
            .map(column -> "  " + column.title() + ": " + column.meaning() + "\n")
            .collect(joining());
    return body(report) + block("Terms", terms) + block("Next", next(report));
  }

  static String withoutTerms(Report report) {
    return body(report) + block("Next", next(report));
  }

  /** Lines under a title, or nothing if there are none. */
  static String block(String title, String lines) {
    return lines.isEmpty() ? "" : "\n" + title + "\n" + lines;
  }

  private static String body(Report report) {
    StringBuilder text = new StringBuilder(report.title() + ", " + report.subtitle() + "\n");
    for (ReportSection section : report.shown()) {
      Question question = section.question();
      switch (question.layout()) {
        case VERDICT -> text.insert(0, verdict(section) + "\n");
        case NOTICES -> text.append(notices(section));
        case FIGURES -> text.append(figures(section));
        case FINDINGS -> text.append(block(question.title(), findings(section, report.commands())));
        default ->
            text.append(
                block(
                    question.title(),
                    TextTable.of(question.brief(), question.below(), section.rows())));
      }
    }
    return text.toString();
  }

  private static String verdict(ReportSection section) {
    List<Map<String, String>> reasons = section.cells();
    return reasons.stream()
        .map(row -> "  " + row.get("finding") + ": " + row.get("reason") + "\n")
        .collect(joining("", "Verdict: " + reasons.get(0).get("verdict") + "\n", ""));
  }

  private static String notices(ReportSection section) {
    return section.cells().stream()
        .map(row -> row.get("level") + ": " + row.get("message") + "\n")
        .collect(joining());
  }

  private static String figures(ReportSection section) {
    return section.rows().stream()
        .map(
            row ->
                section.question().columns().stream()
                    .map(column -> column.title() + " " + Cells.of(row, column))
                    .collect(joining("   ", section.question().title() + ":  ", "\n")))
        .collect(joining());
  }

  private static String findings(ReportSection section, NextCommands commands) {
    StringBuilder text = new StringBuilder(section.rows().isEmpty() ? "  none\n" : "");
    for (JsonNode finding : section.rows()) {
      Map<String, String> row = section.cells(finding);
      text.append(
          "  %-6s  %s: %s\n"
              .formatted(row.get("severity"), row.get("finding"), row.get("subject")));
      String example = "".equals(row.get("example_id")) ? "" : ", such as " + row.get("example_id");
      Stream.of(
              row.get("evidence") + ".",
              "Seen %s. Cost %s. %s sampled%s."
                  .formatted(row.get("during"), row.get("cost"), row.get("sampled"), example),
              wrapped(section.newAdvice(finding)),
              prompt(commands.narrow(section.question(), finding)),
              prompt(commands.open(finding.get("example_id").asText())))
          .forEach(lines -> text.append(lines.indent(10)));
    }
    return text.toString();
  }

  /** Only for prose. A key must stay on one line. */
  private static String wrapped(String prose) {
    return prose.replaceAll("(.{1,108})(?: |$)", "$1\n");
  }

  static String prompt(String command) {
    return command.isEmpty() ? "" : "$ " + command + "\n";
  }

  /** The commands for each regression, and for the first row of the sections that ask for it. */
  private static String next(Report report) {
    NextCommands commands = report.commands();
    Set<String> next = new LinkedHashSet<>();
    for (ReportSection section : report.shown()) {
      for (JsonNode row : section.rows()) {
        if (row.path("verdict").asText().equals("worse") && next.size() < MOST_REGRESSIONS) {
          next.add(commands.narrow(section.question(), row));
        }
      }
      if (section.question().next() && !section.rows().isEmpty()) {
        JsonNode first = section.rows().get(0);
        next.add(commands.narrow(section.question(), first));
        next.add(commands.open(first.get("example_id").asText()));
      }
    }
    return next.stream().map(command -> prompt(command).indent(2)).collect(joining());
  }
}
