package io.fdblens.cli.report;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rows that answer one question. */
public record Answer(Question question, List<JsonNode> rows) {
  /** Keeps the rows of the question's measure, if it names one. */
  static Answer of(Question question, List<JsonNode> rows) {
    String measure = question.measure();
    return new Answer(
        question,
        rows.stream()
            .filter(row -> measure.isEmpty() || row.path("measure").asText().equals(measure))
            .toList());
  }

  /** Each row as text, by column name. */
  List<Map<String, String>> cells() {
    return rows.stream()
        .map(
            row ->
                question.columns().stream()
                    .collect(toMap(Column::name, column -> Cells.of(row, column))))
        .toList();
  }

  /** Each finding as text. Advice that an earlier one has given is not repeated. */
  List<Map<String, String>> findings() {
    Set<String> advised = new HashSet<>();
    List<Map<String, String>> findings = new ArrayList<>();
    for (Map<String, String> cells : cells()) {
      Map<String, String> finding = new HashMap<>(cells);
      if (!advised.add(cells.get("advice"))) {
        finding.put("advice", "");
      }
      findings.add(finding);
    }
    return findings;
  }
}
