package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fdblens.cli.filter.FilterResolver;
import java.util.List;
import java.util.function.Function;

/**
 * The answers to a list of questions.
 *
 * @param examples the attempts that its rows name, if it is to show them
 */
public record Report(
    ReportScope scope,
    List<ReportSection> sections,
    NextCommands commands,
    List<ShownAttempt> examples) {

  /** The sections that people see. JSON has the empty optional ones too. */
  List<ReportSection> shown() {
    return sections.stream()
        .filter(section -> !(section.question().optional() && section.rows().isEmpty()))
        .toList();
  }

  public List<JsonNode> rows(String id) {
    return sections.stream()
        .filter(section -> section.question().id().equals(id))
        .flatMap(section -> section.rows().stream())
        .toList();
  }

  public String as(OutputFormat format) {
    return switch (format) {
      case TEXT -> TextReport.of(this);
      case JSON -> json().toPrettyString() + "\n";
      case HTML -> HtmlReport.of(this);
    };
  }

  /** As text, without the definitions of its terms. */
  public String asScreen() {
    return TextReport.withoutTerms(this);
  }

  String title() {
    return Cells.printable(scope.cluster());
  }

  /** The window and the filters in words. */
  String subtitle() {
    StringBuilder text = new StringBuilder();
    text.append(Cells.time(scope.since())).append(" to ").append(Cells.time(scope.until()));
    text.append(" UTC");
    if (scope.at() != null) {
      text.append(", before and after ").append(Cells.time(scope.at()));
    }
    for (String filter : FilterResolver.FILTERS) {
      List<String> values = commands.filters().getOrDefault(filter, List.of());
      if (!values.isEmpty()) {
        text.append("; ").append(filter).append(' ').append(String.join(" or ", values));
      }
    }
    return Cells.printable(text.toString());
  }

  /** Those of the columns in sight that have a definition. */
  List<DisplayColumn> terms(Function<Question, List<DisplayColumn>> inSight) {
    return shown().stream()
        .filter(section -> !section.rows().isEmpty())
        .flatMap(section -> inSight.apply(section.question()).stream())
        .filter(column -> !column.meaning().isEmpty())
        .distinct()
        .toList();
  }

  private ObjectNode json() {
    ObjectNode json = ReportFiles.JSON.createObjectNode();
    json.put("cluster", scope.cluster());
    json.put("since", scope.since().toString());
    json.put("until", scope.until().toString());
    if (scope.at() != null) {
      json.put("at", scope.at().toString());
    }
    sections.forEach(section -> json.putArray(section.question().id()).addAll(section.rows()));
    return json;
  }
}
