package io.fdblens.cli.report;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * A column of a view and how to show it, in the reports and the dashboards alike.
 *
 * @param unit one of Grafana's units, or empty for text
 * @param meaning a definition of the title, or empty if it needs none
 */
public record DisplayColumn(String name, String title, String unit, String meaning) {
  private static final JsonNode GLOSSARY = ReportFiles.yaml("columns.yaml");

  /** The item is a name, or an expression followed by AS and a name. The units override. */
  public static DisplayColumn selectedBy(String item, Map<String, String> units) {
    String name = item.substring(item.lastIndexOf(' ') + 1);
    checkArgument(GLOSSARY.has(name), "columns.yaml lacks %s", name);
    JsonNode entry = GLOSSARY.get(name);
    return new DisplayColumn(
        name,
        entry.get("title").asText(),
        units.getOrDefault(name, entry.path("unit").asText()),
        entry.path("means").asText());
  }

  public boolean numeric() {
    return !unit.isEmpty();
  }
}
