package io.fdblens.sandbox.grafana;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fdblens.cli.report.DisplayColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds a dashboard's JSON from its file in grafana/src/dashboards and from parts.yaml. */
final class Dashboards {
  private static final int GRID_WIDTH = 24;

  /** In pixels. */
  private static final int NUMBER_WIDTH = 84;

  private static final int LETTER_WIDTH = 7;
  private static final int CELL_PADDING = 24;

  private static final Pattern SHORTHAND = Pattern.compile("\\$([a-z][a-z_]*)");

  private final JsonNode parts = Sources.yaml("grafana/src/parts.yaml");
  private final JsonNode source;
  private final List<String> variables = new ArrayList<>(List.of("datasource", "cluster"));

  private Dashboards(String name) {
    source = Sources.yaml("grafana/src/dashboards/" + name + ".yaml");
    variables.addAll(texts(source.get("variables")));
  }

  static List<String> names() {
    return Sources.names("grafana/src/dashboards");
  }

  static ObjectNode build(String name) {
    return new Dashboards(name).dashboard(name);
  }

  private ObjectNode dashboard(String name) {
    ObjectNode dashboard = parts.get("dashboard").deepCopy();
    dashboard.put("uid", "fdblens-" + name).set("title", source.get("title"));
    variables.forEach(variable -> dashboard.withArray("/templating/list").add(variable(variable)));
    List<String> annotations = new ArrayList<>(List.of("notes", "deploys", "gaps"));
    annotations.addAll(texts(source.path("annotations")));
    annotations.forEach(one -> dashboard.withArray("/annotations/list").add(annotation(one)));
    ArrayNode panels = dashboard.putArray("panels");
    int y = 0;
    for (JsonNode row : source.get("rows")) {
      int width = GRID_WIDTH / row.size();
      int height = resolve(row.get(0)).path("height").asInt(9);
      for (int i = 0; i < row.size(); i++) {
        ObjectNode panel = panel(resolve(row.get(i))).put("id", panels.size() + 1);
        panel.putObject("gridPos").put("x", i * width).put("y", y).put("w", width).put("h", height);
        panels.add(panel);
      }
      y += height;
    }
    return dashboard;
  }

  private ObjectNode variable(String name) {
    JsonNode definition = parts.at("/variables/" + name);
    ObjectNode variable = definition.get("model").<ObjectNode>deepCopy().put("name", name);
    if (definition.has("sql")) {
      variable.set("datasource", parts.get("datasource"));
      variable.set("query", target(definition.get("sql").asText(), 1));
    }
    return variable;
  }

  private ObjectNode annotation(String name) {
    JsonNode definition = parts.at("/annotations/" + name);
    ObjectNode annotation = definition.get("model").deepCopy();
    if (definition.has("sql")) {
      annotation.set("datasource", parts.get("datasource"));
      annotation.set("target", target(definition.get("sql").asText(), 1));
    }
    return annotation;
  }

  private JsonNode resolve(JsonNode panel) {
    return panel.has("use")
        ? merge(parts.at("/panels/" + panel.get("use").asText()).deepCopy(), panel)
        : panel;
  }

  private ObjectNode panel(JsonNode definition) {
    String kindName = definition.path("kind").asText("table");
    JsonNode kind = parts.at("/kinds/" + kindName);
    ObjectNode panel = Sources.JSON.createObjectNode();
    panel.set("title", definition.get("title"));
    panel.set("description", definition.get("description"));
    merge(merge(panel, kind.get("model")), definition.path("model"));
    if (definition.has("unit")) {
      panel.withObject("/fieldConfig/defaults").set("unit", definition.get("unit"));
    }
    ArrayNode overrides = panel.withArray("/fieldConfig/overrides");
    String sql =
        definition.has("sql")
            ? definition.get("sql").asText()
            : select(definition, kindName.equals("table"), overrides);
    panel.set("datasource", parts.get("datasource"));
    sql = sql.replace("$scope", scope(texts(definition.path("ignores"))));
    panel.putArray("targets").add(target(sql, kind.get("format").asInt()));
    return panel;
  }

  /** Gives the query for a list of columns, and adds each column's title, unit and link. */
  private String select(JsonNode definition, boolean table, ArrayNode overrides) {
    Map<String, String> units = new HashMap<>();
    definition.path("units").forEachEntry((name, unit) -> units.put(name, unit.asText()));
    List<String> items = texts(definition.get("columns"));
    for (String item : items) {
      DisplayColumn column = DisplayColumn.selectedBy(item, units);
      ArrayNode properties = override(overrides, column.name());
      properties.addObject().put("id", "displayName").put("value", column.title());
      if (column.numeric()) {
        properties.addObject().put("id", "unit").put("value", column.unit());
      }
      if (table && column.numeric()) {
        int width = Math.max(NUMBER_WIDTH, LETTER_WIDTH * column.title().length() + CELL_PADDING);
        properties.addObject().put("id", "custom.width").put("value", width);
      }
      if (table) {
        add(properties, parts.at("/columns/" + column.name()));
      }
    }
    Map<String, String> hidden = new TreeMap<>();
    for (String name : texts(definition.path("links"))) {
      JsonNode link = parts.at("/links/" + name);
      override(overrides, link.get("column").asText())
          .addObject()
          .put("id", "links")
          .putArray("value")
          .addObject()
          .put("title", link.get("title").asText())
          .put("url", link.get("url").asText().replace("$context", parts.get("context").asText()));
      link.get("needs").forEachEntry((column, sql) -> hidden.put(column, sql.asText()));
    }
    hidden.forEach(
        (column, sql) -> {
          items.add(sql + " AS " + column);
          add(override(overrides, column), parts.get("hidden"));
        });
    return "SELECT " + String.join(", ", items) + "\nFROM " + definition.get("from").asText();
  }

  private static ArrayNode override(ArrayNode overrides, String column) {
    ObjectNode override = overrides.addObject();
    override.putObject("matcher").put("id", "byName").put("options", column);
    return override.putArray("properties");
  }

  private static void add(ArrayNode properties, JsonNode settings) {
    settings.forEachEntry((id, value) -> properties.addObject().put("id", id).set("value", value));
  }

  private ObjectNode target(String sql, int format) {
    ObjectNode target = parts.get("target").deepCopy();
    target.set("datasource", parts.get("datasource"));
    return target
        .put("queryType", format == 0 ? "timeseries" : "table")
        .put("format", format)
        .put("rawSql", expand(sql));
  }

  private String expand(String sql) {
    return SHORTHAND
        .matcher(sql)
        .replaceAll(found -> Matcher.quoteReplacement(expand(meaning(found.group(1)))));
  }

  private String scope(List<String> ignored) {
    return variables.stream()
        .filter(variable -> parts.at("/variables/" + variable + "/filter").asBoolean())
        .filter(variable -> !ignored.contains(variable))
        .map(variable -> "\n  '" + variable + "', $" + variable)
        .collect(joining(",", "$window, filters = map(", ")"));
  }

  private String meaning(String name) {
    if (name.equals("window")) {
      return parts.get("window").asText();
    }
    checkArgument(variables.contains(name), "the dashboard has no variable %s", name);
    String form = parts.at("/variables/" + name + "/value").asText();
    return parts.at("/values/" + form).asText().replace("NAME", name);
  }

  /** Objects merge, and any other value replaces. */
  private static ObjectNode merge(ObjectNode base, JsonNode extra) {
    extra.forEachEntry(
        (name, value) ->
            base.set(
                name,
                base.get(name) instanceof ObjectNode inner
                    ? merge(inner, value)
                    : value.deepCopy()));
    return base;
  }

  private static List<String> texts(JsonNode array) {
    return new ArrayList<>(array.valueStream().map(JsonNode::asText).toList());
  }
}
