package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.mustachejava.DefaultMustacheFactory;
import com.google.common.base.Ascii;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A report as one file that needs no network. Data reaches the page only through the template's
 * escaping, and the charts read theirs from attributes, so none of it is ever markup or script.
 */
final class HtmlReport {
  private static final String CHART_LIBRARY =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  private HtmlReport() {}

  static String of(Report report) {
    boolean charted = report.answers().stream().anyMatch(a -> a.question().layout().isChart());
    Map<String, Object> page =
        Map.of(
            "title", report.title(),
            "scope", report.scope().describe(),
            "gaps", Resource.JSON.valueToTree(report.rows("gaps")).toString(),
            "sections", report.shown().stream().map(HtmlReport::section).toList(),
            "style", Resource.text("report.css"),
            "scripts",
                charted
                    ? List.of(Resource.text(CHART_LIBRARY), Resource.text("charts.js"))
                    : List.of());
    return new DefaultMustacheFactory("io/fdblens/cli/report")
        .compile("report.html")
        .execute(new StringWriter(), page)
        .toString();
  }

  private static Map<String, Object> section(Answer answer) {
    Question question = answer.question();
    Map<String, Object> section = new HashMap<>();
    section.put("id", question.id());
    section.put("chapter", question.chapter());
    section.put("heading", question.title());
    section.put("about", question.about());
    section.put("layout", Ascii.toLowerCase(question.layout().name()));
    section.put("empty", answer.rows().isEmpty());
    switch (question.layout()) {
      case NOTICES -> section.put("notices", answer.cells());
      case FIGURES -> section.put("figures", rows(answer));
      case VERDICT ->
          section.put("verdict", Map.of("first", answer.cells().get(0), "reasons", answer.cells()));
      case FINDINGS -> section.put("findings", answer.findings());
      case TABLE ->
          section.put(
              "table",
              Map.of(
                  "head", question.columns().stream().map(c -> cell(c, c.title())).toList(),
                  "rows", rows(answer)));
      default -> section.put("chart", chart(answer));
    }
    return section;
  }

  private static List<Map<String, Object>> rows(Answer answer) {
    return answer.rows().stream()
        .map(
            row ->
                Map.<String, Object>of(
                    "cells",
                    answer.question().columns().stream()
                        .map(column -> cell(column, Cells.of(row, column)))
                        .toList()))
        .toList();
  }

  private static Map<String, String> cell(Column column, String text) {
    String kind = column.numeric() ? "number" : column.name();
    return Map.of(
        "label",
        column.title(),
        "text",
        text,
        "kind",
        kind.equals("verdict") ? kind + " " + text : kind);
  }

  /** Each row is an array, and its last column holds the values. */
  private static String chart(Answer answer) {
    List<Column> columns = answer.question().columns();
    ObjectNode chart = Resource.JSON.createObjectNode();
    chart.put("unit", columns.get(columns.size() - 1).unit());
    ArrayNode rows = chart.putArray("rows");
    for (JsonNode row : answer.rows()) {
      row.forEach(rows.addArray()::add);
    }
    return chart.toString();
  }
}
