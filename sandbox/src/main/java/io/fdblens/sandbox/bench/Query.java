package io.fdblens.sandbox.bench;

import io.fdblens.cli.report.Question;
import io.fdblens.cli.report.ReportScope;
import io.fdblens.sandbox.grafana.GrafanaQuery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query of a dashboard or a report.
 *
 * @param plain the same question on the plain layout, if it has one
 */
record Query(String name, String sql, Map<String, ?> parameters, @Nullable String plain) {
  /** A query that several dashboards share is listed once. */
  static List<Query> all(ReportScope scope, String attempt) {
    Map<String, String> plain = PlainLayout.questions();
    Map<String, List<String>> values =
        Map.of("cluster", List.of(scope.cluster()), "attempt", List.of(attempt));
    Map<String, Query> queries = new LinkedHashMap<>();
    for (GrafanaQuery query : GrafanaQuery.all()) {
      if (query.kind() == GrafanaQuery.Kind.ALERT) {
        continue; // It asks about the present, and the history ends before that.
      }
      String sql = query.expand(scope.since(), scope.until(), values);
      boolean compared = List.of("overview", "keys").contains(query.dashboard());
      Query timed =
          new Query(query.toString(), sql, Map.of(), compared ? plain.get(query.title()) : null);
      queries.merge(sql, timed, (first, later) -> later.plain() == null ? first : later);
    }
    List<Query> all = new ArrayList<>(queries.values());
    for (Question question : Question.ofReport()) {
      all.add(new Query("report: " + question.id(), question.sql(), scope.parameters(), null));
    }
    for (Question question : Question.ofCompare()) {
      all.add(new Query("compare: " + question.id(), question.sql(), scope.parameters(), null));
    }
    return all;
  }
}
