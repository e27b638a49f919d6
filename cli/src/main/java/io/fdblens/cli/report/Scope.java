package io.fdblens.cli.report;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a report is about.
 *
 * @param at the time of the release, in a comparison
 * @param filters the values to keep, by filter
 * @param top how many rows a ranking has
 */
public record Scope(
    String cluster,
    Instant since,
    Instant until,
    @Nullable Instant at,
    Map<String, List<String>> filters,
    int top) {
  private static final List<String> FILTERS =
      List.of("prefix", "pattern", "name", "shape", "tenant", "datacenter");

  /** Writes out the shorthand of report.yaml as placeholders for {@link #parameters}. */
  static String expand(String sql) {
    String filters =
        FILTERS.stream()
            .map(name -> "'%s', {%s:Array(String)}".formatted(name, name))
            .collect(Collectors.joining(", ", "map(", ")"));
    return sql.replace("$scope", "$window, filters = " + filters)
        .replace("$window", "cluster = {cluster:String}, since = $since, until = $until")
        .replaceAll("\\$(\\w+)", "{$1:UInt32}");
  }

  public Map<String, Object> parameters() {
    Map<String, Object> parameters = new HashMap<>();
    parameters.put("cluster", cluster);
    parameters.put("since", since.getEpochSecond());
    parameters.put("until", until.getEpochSecond());
    parameters.put("top", top);
    if (at != null) {
      parameters.put("at", at.getEpochSecond());
    }
    FILTERS.forEach(name -> parameters.put(name, filters.getOrDefault(name, List.of())));
    return parameters;
  }

  /** The window and the filters in words. */
  String describe() {
    StringBuilder text = new StringBuilder(Cells.time(since) + " to " + Cells.time(until) + " UTC");
    if (at != null) {
      text.append(", before and after ").append(Cells.time(at));
    }
    for (String name : FILTERS) {
      List<String> values = filters.getOrDefault(name, List.of());
      if (!values.isEmpty()) {
        text.append("; ").append(name).append(' ').append(String.join(" or ", values));
      }
    }
    return Cells.printable(text.toString());
  }
}
