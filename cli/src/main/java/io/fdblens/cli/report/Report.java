package io.fdblens.cli.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fdblens.core.clickhouse.ClickHouse;
import java.util.List;
import java.util.Map;

/** The answers to a list of questions. */
public record Report(Scope scope, List<Answer> answers) {
  public enum Format {
    TEXT,
    JSON,
    HTML
  }

  /**
   * Only HTML has charts, so the other formats do not ask for them. Questions with the same query
   * share its answer.
   */
  public static Report ask(
      ClickHouse clickHouse, List<Question> questions, Scope scope, Format format) {
    List<Question> asked =
        questions.stream()
            .filter(question -> format == Format.HTML || !question.layout().isChart())
            .toList();
    Map<String, List<JsonNode>> rows =
        asked.stream().map(Question::sql).distinct().toList().parallelStream()
            .collect(toMap(sql -> sql, sql -> clickHouse.query(sql, scope.parameters())));
    return new Report(
        scope,
        asked.stream()
            .map(question -> Answer.of(question, requireNonNull(rows.get(question.sql()))))
            .toList());
  }

  /** The answers that people see. JSON has the empty optional ones too. */
  List<Answer> shown() {
    return answers.stream()
        .filter(answer -> !(answer.question().optional() && answer.rows().isEmpty()))
        .toList();
  }

  public List<JsonNode> rows(String id) {
    return answers.stream()
        .filter(answer -> answer.question().id().equals(id))
        .flatMap(answer -> answer.rows().stream())
        .toList();
  }

  public String as(Format format) {
    return switch (format) {
      case TEXT -> TextReport.of(this);
      case JSON -> json().toPrettyString() + "\n";
      case HTML -> HtmlReport.of(this);
    };
  }

  String title() {
    return Cells.printable(scope.cluster());
  }

  private ObjectNode json() {
    ObjectNode json = Resource.JSON.createObjectNode();
    json.put("cluster", scope.cluster());
    json.put("since", scope.since().toString());
    json.put("until", scope.until().toString());
    if (scope.at() != null) {
      json.put("at", scope.at().toString());
    }
    answers.forEach(answer -> json.putArray(answer.question().id()).addAll(answer.rows()));
    return json;
  }
}
