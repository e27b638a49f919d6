package io.fdblens.cli.report;

import io.fdblens.cli.filter.FilterResolver;
import io.fdblens.core.keys.KeyText;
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
 * @param filters the values to keep, by filter. A key is in fdbcli's notation
 * @param top how many rows a ranking has
 */
public record ReportScope(
    String cluster,
    Instant since,
    Instant until,
    @Nullable Instant at,
    Map<String, List<String>> filters,
    int top) {
  /** Writes out the shorthand of report.yaml as placeholders for {@link #parameters}. */
  static String expand(String sql) {
    String filters =
        FilterResolver.FILTERS.stream()
            .map(name -> "'%s', {%s:Array(String)}".formatted(name, name))
            .collect(Collectors.joining(", ", "map(", ")"));
    return sql.replace("$scope", "$window, $filters")
        .replace("$filters", "filters = " + filters)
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
    FilterResolver.FILTERS.forEach(name -> parameters.put(name, valuesOf(name)));
    parameters.put(
        FilterResolver.KEY, valuesOf(FilterResolver.KEY).stream().map(KeyText::parse).toList());
    return parameters;
  }

  boolean hasKey() {
    return !valuesOf(FilterResolver.KEY).isEmpty();
  }

  private List<String> valuesOf(String filter) {
    return filters.getOrDefault(filter, List.of());
  }
}
