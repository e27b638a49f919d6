package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What a page opens with.
 *
 * @param tone high, medium, low or good
 * @param reasons the rows of the verdict on a release, as text
 */
record Headline(String tone, String title, String detail, List<Map<String, String>> reasons) {
  static Headline of(Report report) {
    return report.sections().stream()
        .filter(section -> section.question().layout() == Question.Layout.VERDICT)
        .findFirst()
        .map(Headline::ofRelease)
        .orElseGet(() -> ofFindings(report.rows("findings"), report.rows("notices")));
  }

  private static Headline ofRelease(ReportSection verdict) {
    List<Map<String, String>> reasons = verdict.cells();
    long worse = reasons.stream().filter(row -> "worse".equals(row.get("finding"))).count();
    return switch (verdict.rows().get(0).get("verdict").asText()) {
      case "pass" -> new Headline("good", "Pass", "Nothing is worse after the release.", reasons);
      case "fail" ->
          new Headline(
              "high",
              "Fail",
              worse + (worse == 1 ? " measure is" : " measures are") + " worse after the release.",
              reasons);
      default -> new Headline("medium", "Cannot judge", "Too little was recorded.", reasons);
    };
  }

  /** No findings are good news only if the status is nothing but ok. */
  private static Headline ofFindings(List<JsonNode> findings, List<JsonNode> notices) {
    if (!findings.isEmpty()) {
      JsonNode first = findings.get(0);
      return new Headline(
          first.get("severity").asText(),
          Cells.of(first, "finding") + ": " + Cells.of(first, "subject"),
          Cells.of(first, "evidence")
              + (findings.size() == 1
                  ? ". This is the only finding."
                  : ". This is the most serious of %d findings.".formatted(findings.size())),
          List.of());
    }
    List<String> levels = notices.stream().map(notice -> notice.get("level").asText()).toList();
    if (levels.contains("error") || levels.contains("warning")) {
      return new Headline("medium", "No findings, but read the status first", "", List.of());
    }
    return new Headline(levels.contains("note") ? "low" : "good", "No findings", "", List.of());
  }
}
