package io.fdblens.cli.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one section of a report asks. The head of report.yaml explains the fields. */
public record Question(
    String id,
    String chapter,
    String title,
    String about,
    Layout layout,
    List<DisplayColumn> columns,
    List<DisplayColumn> brief,
    List<DisplayColumn> below,
    boolean optional,
    String condition,
    String measure,
    KeyFilter keyFilter,
    String filter,
    boolean next,
    String sql) {

  public enum Layout {
    VERDICT,
    NOTICES,
    FIGURES,
    FINDINGS,
    TABLE,
    STACK,
    LINES,
    BARS,
    HEATMAP;

    boolean isChart() {
      return compareTo(STACK) >= 0;
    }
  }

  /** Whether the question can be asked of the keys that start with some bytes. */
  public enum KeyFilter {
    REFUSED,
    TAKEN,
    NEEDED
  }

  public static List<Question> ofReport() {
    return load("report.yaml");
  }

  public static List<Question> ofCompare() {
    return load("compare.yaml");
  }

  public static List<Question> ofTop() {
    return load("top.yaml");
  }

  boolean appliesTo(ReportScope scope) {
    return keyFilter != (scope.hasKey() ? KeyFilter.REFUSED : KeyFilter.NEEDED);
  }

  private static List<Question> load(String file) {
    List<Question> questions = new ArrayList<>();
    String chapter = "";
    for (JsonNode entry : ReportFiles.yaml(file)) {
      chapter = entry.path("chapter").asText(chapter);
      questions.add(of(entry, chapter));
    }
    return questions;
  }

  private static Question of(JsonNode entry, String chapter) {
    Map<String, String> units = new HashMap<>();
    entry.path("units").forEachEntry((name, unit) -> units.put(name, unit.asText()));
    JsonNode columns = entry.get("columns");
    List<String> selected = Stream.concat(texts(columns), texts(entry.path("unseen"))).toList();
    return new Question(
        entry.get("id").asText(),
        chapter,
        entry.get("title").asText(),
        entry.path("about").asText(),
        Layout.valueOf(Ascii.toUpperCase(entry.path("layout").asText("table"))),
        describe(columns, units),
        describe(requireNonNullElse(entry.get("brief"), columns), units),
        describe(entry.path("below"), units),
        entry.path("optional").asBoolean(),
        ReportScope.expand(entry.path("when").asText()),
        entry.path("measure").asText(),
        KeyFilter.valueOf(Ascii.toUpperCase(entry.path("key").asText("refused"))),
        entry.path("filter").asText(),
        entry.path("next").asBoolean(),
        "SELECT "
            + String.join(", ", selected)
            + " FROM "
            + ReportScope.expand(entry.get("from").asText()));
  }

  private static List<DisplayColumn> describe(JsonNode items, Map<String, String> units) {
    return texts(items).map(item -> DisplayColumn.selectedBy(item, units)).toList();
  }

  private static Stream<String> texts(JsonNode items) {
    return items.valueStream().map(JsonNode::asText);
  }
}
