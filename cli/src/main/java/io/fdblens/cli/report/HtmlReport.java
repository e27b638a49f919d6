package io.fdblens.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.mustachejava.DefaultMustacheFactory;
import com.google.common.base.Ascii;
import io.fdblens.cli.report.Question.Layout;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A report as one file that needs no network. Data reaches the page only through the template's
 * escaping, and the charts read theirs from attributes, so none of it is ever markup or script.
 */
final class HtmlReport {
  private static final String CHART_LIBRARY =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  private final NextCommands commands;
  private final HtmlAttempts attempts;

  private HtmlReport(List<ShownAttempt> attempts, NextCommands commands) {
    this.commands = commands;
    this.attempts = new HtmlAttempts(attempts, commands);
  }

  static String of(Report report) {
    return new HtmlReport(report.examples(), report.commands()).page(report);
  }

  static String of(AttemptReport report) {
    List<Map<String, Object>> all = new HtmlAttempts(report.attempts(), report.commands()).all();
    return render(
        Cells.printable(report.cluster()),
        Map.of(
            "scope", "One attempt", "attempt", all.get(0), "dialogs", all.subList(1, all.size())),
        List.of());
  }

  private static String render(String title, Map<String, Object> values, List<String> scripts) {
    Map<String, Object> page = new HashMap<>(values);
    page.put("title", title);
    page.put("style", ReportFiles.text("report.css"));
    List<String> all = new ArrayList<>(scripts);
    all.add("page.js");
    page.put("scripts", all.stream().map(ReportFiles::text).toList());
    return new DefaultMustacheFactory("io/fdblens/cli/report")
        .compile("page.html")
        .execute(new StringWriter(), page)
        .toString();
  }

  private String page(Report report) {
    Headline headline = Headline.of(report);
    Map<String, List<ReportSection>> chapters =
        report.shown().stream()
            .filter(section -> !section.question().chapter().isEmpty())
            .collect(
                groupingBy(section -> section.question().chapter(), LinkedHashMap::new, toList()));
    List<JsonNode> findings = report.rows("findings");
    String firstExample = findings.isEmpty() ? "" : findings.get(0).get("example_id").asText();
    Map<String, Object> body =
        Map.of(
            "tone", headline.tone(),
            "headline", headline.title(),
            "detail", headline.detail(),
            "reasons", headline.reasons(),
            "opener", attempts.opener(firstExample),
            "notices",
                ofLayout(report, Layout.NOTICES).stream()
                    .flatMap(section -> section.cells().stream())
                    .toList(),
            "totals", ofLayout(report, Layout.FIGURES).stream().map(this::section).toList(),
            "chapters", chapters.entrySet().stream().map(this::chapter).toList(),
            "terms",
                report.terms(Question::columns).stream()
                    .map(column -> Map.of("label", column.title(), "text", column.meaning()))
                    .toList());
    boolean charted = report.sections().stream().anyMatch(one -> one.question().layout().isChart());
    return render(
        report.title(),
        Map.of(
            "scope", report.subtitle(),
            "gaps", ReportFiles.JSON.valueToTree(report.rows("gaps")).toString(),
            "report", body,
            "dialogs", attempts.all()),
        charted ? List.of(CHART_LIBRARY, "charts.js") : List.of());
  }

  private static List<ReportSection> ofLayout(Report report, Layout layout) {
    return report.shown().stream().filter(one -> one.question().layout() == layout).toList();
  }

  private Map<String, Object> chapter(Map.Entry<String, List<ReportSection>> chapter) {
    return Map.of(
        "chapter", chapter.getKey(),
        "anchor", "chapter-" + chapter.getValue().get(0).question().id(),
        "sections", chapter.getValue().stream().map(this::section).toList());
  }

  private Map<String, Object> section(ReportSection section) {
    Question question = section.question();
    Map<String, Object> values = new HashMap<>();
    values.put("id", question.id());
    values.put("heading", question.title());
    values.put("about", question.about());
    values.put("layout", Ascii.toLowerCase(question.layout().name()));
    values.put("empty", section.rows().isEmpty());
    switch (question.layout()) {
      case FIGURES -> values.put("figures", rows(section));
      case FINDINGS ->
          values.put(
              "findings", section.rows().stream().map(row -> finding(section, row)).toList());
      case TABLE ->
          values.put(
              "table",
              Map.of(
                  "head", question.columns().stream().map(HtmlReport::heading).toList(),
                  "rows", rows(section)));
      default -> values.put("chart", chart(section));
    }
    return values;
  }

  private Map<String, Object> finding(ReportSection section, JsonNode row) {
    Map<String, Object> finding = new HashMap<>(section.cells(row));
    finding.put("advice", section.newAdvice(row));
    finding.put("command", commands.narrow(section.question(), row));
    finding.put("opener", attempts.opener(row.get("example_id").asText()));
    return finding;
  }

  private List<Map<String, Object>> rows(ReportSection section) {
    Question question = section.question();
    return section.rows().stream()
        .map(
            row ->
                Map.<String, Object>of(
                    "cells",
                    question.columns().stream()
                        .map(column -> cell(question, row, column))
                        .toList()))
        .toList();
  }

  /** A row's first cell holds its command. */
  private Map<String, Object> cell(Question question, JsonNode row, DisplayColumn column) {
    String text = Cells.of(row, column);
    boolean first = column.equals(question.columns().get(0));
    boolean opens = column.name().equals("example_id");
    return Map.of(
        "label", column.title(),
        "text", opens ? "" : text,
        "kind", column.name().equals("verdict") ? "verdict " + text : kind(column),
        "command", first ? commands.narrow(question, row) : "",
        "opener", attempts.opener(opens ? row.get("example_id").asText() : ""));
  }

  private static Map<String, String> heading(DisplayColumn column) {
    return Map.of("text", column.title(), "kind", kind(column), "meaning", column.meaning());
  }

  private static String kind(DisplayColumn column) {
    return column.numeric() ? "number" : column.name();
  }

  /** Each row is an array. The last of the question's columns holds the values. */
  private static String chart(ReportSection section) {
    List<DisplayColumn> columns = section.question().columns();
    ObjectNode chart = ReportFiles.JSON.createObjectNode();
    chart.put("unit", columns.get(columns.size() - 1).unit());
    ArrayNode rows = chart.putArray("rows");
    for (JsonNode row : section.rows()) {
      row.forEach(rows.addArray()::add);
    }
    return chart.toString();
  }
}
