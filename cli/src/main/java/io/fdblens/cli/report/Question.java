package io.fdblens.cli.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One section of a report. The head of report.yaml explains the fields. */
public record Question(
    String id,
    String chapter,
    String title,
    String about,
    Layout layout,
    List<Column> columns,
    List<Column> brief,
    boolean optional,
    String measure,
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

  public static List<Question> ofReport() {
    return load("report.yaml");
  }

  public static List<Question> ofCompare() {
    return load("compare.yaml");
  }

  private static List<Question> load(String file) {
    return List.of(Resource.JSON.convertValue(Resource.yaml(file), Question[].class));
  }

  @JsonCreator
  static Question of(
      @JsonProperty("id") String id,
      @JsonProperty("chapter") @Nullable String chapter,
      @JsonProperty("title") String title,
      @JsonProperty("about") @Nullable String about,
      @JsonProperty("layout") @Nullable String layout,
      @JsonProperty("columns") List<String> columns,
      @JsonProperty("brief") @Nullable List<String> brief,
      @JsonProperty("units") @Nullable Map<String, String> units,
      @JsonProperty("optional") boolean optional,
      @JsonProperty("measure") @Nullable String measure,
      @JsonProperty("from") String from) {
    Map<String, String> ownUnits = requireNonNullElse(units, Map.of());
    return new Question(
        id,
        requireNonNullElse(chapter, ""),
        title,
        requireNonNullElse(about, ""),
        Layout.valueOf(Ascii.toUpperCase(requireNonNullElse(layout, "table"))),
        describe(columns, ownUnits),
        describe(requireNonNullElse(brief, columns), ownUnits),
        optional,
        requireNonNullElse(measure, ""),
        "SELECT " + String.join(", ", columns) + " FROM " + Scope.expand(from));
  }

  private static List<Column> describe(List<String> items, Map<String, String> units) {
    return items.stream().map(item -> Column.selectedBy(item, units)).toList();
  }
}
