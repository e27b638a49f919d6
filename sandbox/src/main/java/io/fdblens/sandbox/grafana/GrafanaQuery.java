package io.fdblens.sandbox.grafana;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.PercentEscaper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A query as shipped in grafana/, which can be expanded as Grafana and its data source would.
 *
 * @param dashboard a dashboard's file name, or {@code alerts}
 * @param timeSeries whether the data source turns the rows into series
 * @param defaults each variable's value when the dashboard opens
 */
public record GrafanaQuery(
    String dashboard,
    Kind kind,
    String title,
    String rawSql,
    boolean timeSeries,
    Map<String, String> defaults) {

  public enum Kind {
    PANEL,
    VARIABLE,
    ANNOTATION,
    ALERT
  }

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):percentencode}");
  private static final PercentEscaper PERCENT = new PercentEscaper("-._~", false);

  /** Every panel, variable, annotation and alert query. */
  public static List<GrafanaQuery> all() {
    List<GrafanaQuery> queries = new ArrayList<>();
    Sources.names("grafana/dashboards").forEach(name -> queries.addAll(of(name)));
    for (JsonNode rule :
        Sources.yaml("grafana/provisioning/alerting/fdblens.yaml").at("/groups/0/rules")) {
      queries.add(of("alerts", Kind.ALERT, rule.get("uid"), rule.at("/data/0/model"), Map.of()));
    }
    return queries;
  }

  private static List<GrafanaQuery> of(String name) {
    JsonNode dashboard = Sources.yaml("grafana/dashboards/" + name + ".json");
    Map<String, String> defaults = new HashMap<>();
    for (JsonNode variable : dashboard.at("/templating/list")) {
      defaults.put(
          variable.get("name").asText(),
          variable.path("allValue").asText(variable.at("/current/value").asText()));
    }
    List<GrafanaQuery> queries = new ArrayList<>();
    for (JsonNode one : dashboard.at("/templating/list")) {
      queries.add(of(name, Kind.VARIABLE, one.get("name"), one.path("query"), defaults));
    }
    for (JsonNode one : dashboard.at("/annotations/list")) {
      queries.add(of(name, Kind.ANNOTATION, one.get("name"), one.path("target"), defaults));
    }
    for (JsonNode one : dashboard.get("panels")) {
      queries.add(of(name, Kind.PANEL, one.get("title"), one.at("/targets/0"), defaults));
    }
    return queries.stream().filter(query -> !query.rawSql.isEmpty()).toList();
  }

  private static GrafanaQuery of(
      String dashboard, Kind kind, JsonNode title, JsonNode target, Map<String, String> defaults) {
    String sql = target.path("rawSql").asText();
    return new GrafanaQuery(
        dashboard, kind, title.asText(), sql, target.path("format").asInt() == 0, defaults);
  }

  /**
   * The SQL that reaches ClickHouse. The values are by variable and must include {@code cluster}.
   * Those of a drop-down with several choices are the hex of the names.
   */
  public String expand(Instant from, Instant to, Map<String, List<String>> values) {
    String sql =
        VARIABLE
            .matcher(rawSql)
            .replaceAll(found -> PERCENT.escape(value(found.group(1), values)))
            .replace("$__fromTime", "toDateTime(" + from.getEpochSecond() + ")")
            .replace("$__toTime", "toDateTime(" + to.getEpochSecond() + ")")
            .replace("$__interval_s", "" + (Duration.between(from, to).toSeconds() / 1000 + 1));
    checkState(!sql.contains("$"), "%s has an unknown macro or an unsafe variable", this);
    return sql;
  }

  private String value(String name, Map<String, List<String>> values) {
    String fallback = defaults.get(name);
    checkState(fallback != null, "%s uses the undefined variable %s", this, name);
    List<String> chosen = values.getOrDefault(name, List.of(String.valueOf(fallback)));
    return chosen.size() == 1 ? chosen.get(0) : "{" + String.join(",", chosen) + "}";
  }

  @Override
  public String toString() {
    return dashboard + ": " + title;
  }
}
