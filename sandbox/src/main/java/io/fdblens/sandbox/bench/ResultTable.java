package io.fdblens.sandbox.bench;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table. Each row also goes to standard error when it is known, as progress. */
final class ResultTable {
  private final List<String> lines = new ArrayList<>();

  ResultTable(String... columns) {
    lines.add(line(columns));
    lines.add("|" + "---|".repeat(columns.length));
  }

  void add(String... cells) {
    lines.add(line(cells));
    System.err.println(line(cells));
  }

  void print() {
    if (lines.size() > 2) {
      System.out.println("\n" + String.join("\n", lines));
    }
  }

  static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  private static String line(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
