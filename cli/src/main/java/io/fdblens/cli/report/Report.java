package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fdblens.core.clickhouse.ClickHouse;
import java.util.List;

/** The answers to a list of questions. */
public record Report(Scope scope, List<Answer> answers) {
  public enum Format {
    TEXT,
    JSON,
    HTML
  }

  /** Only HTML has charts, so the other formats do not ask for them. */
  public static Report ask(
      ClickHouse clickHouse, List<Question> questions, Scope scope, Format format) {
    return new Report(
        scope,
        questions.parallelStream()
            .filter(question -> format == Format.HTML || !question.layout().isChart())
            .map(
                question ->
                    new Answer(question, clickHouse.query(question.sql(), scope.parameters())))
            .toList());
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
