package io.fdblens.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows that answer one question. */
public record Answer(Question question, List<JsonNode> rows) {
  /** Each row as text, by column name. */
  List<Map<String, String>> cells() {
    return rows.stream()
        .map(
            row ->
                question.columns().stream()
                    .collect(toMap(Column::name, column -> Cells.of(row, column))))
        .toList();
  }

  /** The rows of each finding together, since they share their advice. */
  Collection<List<Map<String, String>>> findings() {
    return cells().stream()
        .collect(
            groupingBy(row -> String.valueOf(row.get("finding")), LinkedHashMap::new, toList()))
        .values();
  }
}
