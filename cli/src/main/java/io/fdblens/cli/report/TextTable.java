package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rows in aligned columns. Nothing is cut, so that any cell can be copied. */
final class TextTable {
  private TextTable() {}

  /** The columns {@code below} are too wide to stand side by side, and get a line each. */
  static String of(List<DisplayColumn> columns, List<DisplayColumn> below, List<JsonNode> rows) {
    if (rows.isEmpty()) {
      return "  none\n";
    }
    List<StringBuilder> lines =
        IntStream.rangeClosed(0, rows.size()).mapToObj(i -> new StringBuilder()).toList();
    int indent = 0;
    for (DisplayColumn column : columns) {
      boolean last = column.equals(columns.get(columns.size() - 1));
      List<String> cells = new ArrayList<>(List.of(column.title()));
      rows.forEach(row -> cells.add(Cells.of(row, column)));
      int width = cells.stream().mapToInt(String::length).max().orElseThrow();
      indent = lines.get(0).length() + 2;
      for (int i = 0; i < cells.size(); i++) {
        String cell = cells.get(i);
        lines
            .get(i)
            .append("  ")
            .append(
                column.numeric()
                    ? Strings.padStart(cell, width, ' ')
                    : Strings.padEnd(cell, last ? 0 : width, ' '));
      }
    }
    StringBuilder text = new StringBuilder().append(lines.get(0)).append('\n');
    for (int i = 0; i < rows.size(); i++) {
      text.append(lines.get(i + 1).toString().stripTrailing()).append('\n');
      for (DisplayColumn column : below) {
        String cell = Cells.of(rows.get(i), column);
        if (!cell.isEmpty()) {
          text.append(Strings.padStart(column.title() + "  ", indent, ' '));
          text.append(cell).append('\n');
        }
      }
    }
    return text.toString();
  }
}
