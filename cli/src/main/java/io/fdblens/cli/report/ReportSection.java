package io.fdblens.cli.report;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** A question and the rows that answer it. */
public record ReportSection(Question question, List<JsonNode> rows) {
  /** Keeps the rows of the question's measure, if it names one. */
  static ReportSection of(Question question, List<JsonNode> rows) {
    String measure = question.measure();
    return new ReportSection(
        question,
        rows.stream()
            .filter(row -> measure.isEmpty() || row.path("measure").asText().equals(measure))
            .toList());
  }

  /** A row as text, by column name. */
  Map<String, String> cells(JsonNode row) {
    return question.columns().stream()
        .collect(toMap(DisplayColumn::name, column -> Cells.of(row, column)));
  }

  List<Map<String, String>> cells() {
    return rows.stream().map(this::cells).toList();
  }

  /** A finding's advice, or nothing if an earlier finding has given the same. */
  String newAdvice(JsonNode finding) {
    JsonNode advice = finding.get("advice");
    boolean given =
        rows.subList(0, rows.indexOf(finding)).stream()
            .anyMatch(earlier -> earlier.get("advice").equals(advice));
    return given ? "" : Cells.printable(advice.asText());
  }
}
