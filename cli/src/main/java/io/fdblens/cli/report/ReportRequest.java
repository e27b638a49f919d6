package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.filter.FilterResolver;
import io.fdblens.cli.filter.FilterValues;
import io.fdblens.cli.filter.ResolvedFilters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a command wants to know, and the asking of it.
 *
 * @param filters the values to keep as they were typed, by filter
 * @param top how many rows a ranking has
 */
public record ReportRequest(
    List<Question> questions, Map<String, List<String>> filters, int top, OutputFormat format) {
  private static final String KEYS_ONLY =
      "Totals cannot be narrowed to a key, so they are left out. Shares are of the keys that pass.";

  /**
   * Only HTML has charts and the example attempts, so the other formats do not ask for them.
   * Questions with the same query share its answer.
   */
  public Report ask(OpenHistory history, ReportWindow window) {
    ResolvedFilters resolved =
        FilterResolver.resolve(
            new FilterValues(
                history.clickHouse(), history.cluster(), window.since(), window.until()),
            filters);
    ReportScope scope =
        new ReportScope(
            history.cluster(),
            window.since(),
            window.until(),
            window.at(),
            resolved.applied(),
            top);
    List<Question> asked =
        questions.stream()
            .filter(question -> format == OutputFormat.HTML || !question.layout().isChart())
            .filter(question -> question.appliesTo(scope))
            .toList();
    Map<String, List<JsonNode>> rows = answers(asked, history, scope);
    List<ReportSection> sections = new ArrayList<>();
    for (Question question : asked) {
      List<JsonNode> answer = rows.getOrDefault(question.sql(), List.of());
      boolean isStatus = question.layout() == Question.Layout.NOTICES;
      sections.add(ReportSection.of(question, isStatus ? status(answer, resolved, scope) : answer));
    }
    return new Report(
        scope,
        sections,
        new NextCommands(history.arguments(), window, resolved.shown()),
        format == OutputFormat.HTML ? ExampleAttempts.of(history, sections) : List.of());
  }

  /** The rows of each query. A question whose condition gives no row is not asked. */
  private static Map<String, List<JsonNode>> answers(
      List<Question> questions, OpenHistory history, ReportScope scope) {
    Map<String, List<JsonNode>> conditions =
        history.askAll(
            questions.stream().map(Question::condition).filter(sql -> !sql.isEmpty()).toList(),
            scope.parameters());
    return history.askAll(
        questions.stream()
            .filter(question -> !List.of().equals(conditions.get(question.condition())))
            .map(Question::sql)
            .toList(),
        scope.parameters());
  }

  /** The view's notices, with what only this command knows about its filters. */
  private static List<JsonNode> status(
      List<JsonNode> notices, ResolvedFilters filters, ReportScope scope) {
    List<JsonNode> status = new ArrayList<>();
    filters.warnings().forEach(warning -> status.add(notice("warning", warning)));
    notices.stream()
        .filter(row -> filters.warnings().isEmpty() || !row.get("level").asText().equals("ok"))
        .forEach(status::add);
    if (scope.hasKey()) {
      status.add(notice("note", KEYS_ONLY));
    }
    return status;
  }

  private static JsonNode notice(String level, String message) {
    return ReportFiles.JSON.createObjectNode().put("level", level).put("message", message);
  }
}
