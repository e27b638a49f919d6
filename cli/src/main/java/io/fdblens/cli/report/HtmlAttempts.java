package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The attempts in one page, as values for attempt.html. */
final class HtmlAttempts {
  /** Elements are named by number, since an id comes from a client. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final List<ShownAttempt> attempts;
  private final NextCommands commands;

  HtmlAttempts(List<ShownAttempt> attempts, NextCommands commands) {
    this.attempts = attempts;
    this.commands = commands;
    attempts.forEach(attempt -> numbers.putIfAbsent(attempt.id(), numbers.size()));
  }

  /** For opener.html. An attempt that the page lacks has a command in place of its element. */
  List<Map<String, String>> opener(String id) {
    if (id.isEmpty()) {
      return List.of();
    }
    String element = numbers.containsKey(id) ? "attempt-" + numbers.get(id) : "";
    return List.of(
        Map.of("label", Cells.printable(id), "element", element, "command", commands.open(id)));
  }

  List<Map<String, Object>> all() {
    return attempts.stream().map(this::values).toList();
  }

  private Map<String, Object> values(ShownAttempt attempt) {
    Map<String, Object> values = new HashMap<>();
    values.put("element", "attempt-" + numbers.get(attempt.id()));
    values.put("attemptId", Cells.printable(attempt.id()));
    values.put("summary", attempt.headline());
    values.put("facts", attempt.facts().entrySet().stream().map(this::fact).toList());
    values.put("steps", attempt.steps().stream().map(step -> step(attempt, step)).toList());
    values.put("stepsNote", attempt.stepsNote());
    values.put("hasWrites", !attempt.writes().isEmpty() || !attempt.writesNote().isEmpty());
    values.put("writes", attempt.writes().stream().map(HtmlAttempts::write).toList());
    values.put("writesNote", attempt.writesNote());
    values.put("open", commands.open(attempt.id()));
    values.put("next", commands.from(attempt));
    return values;
  }

  private Map<String, Object> fact(Map.Entry<String, String> fact) {
    boolean opens = fact.getKey().equals(ShownAttempt.WINNING_ATTEMPT);
    return Map.of(
        "label", fact.getKey(),
        "text", opens ? "" : fact.getValue(),
        "opener", opener(opens ? fact.getValue() : ""));
  }

  private static Map<String, String> step(ShownAttempt attempt, JsonNode step) {
    String operation = step.get("operation").asText();
    return Map.of(
        "operation", operation,
        "detail", Cells.printable(ShownAttempt.detail(step)),
        "kind", step.get("took").isNull() ? "failed" : operation,
        "start", Cells.of(step, "start"),
        "took", Cells.of(step, "took"),
        "bytes", step.get("bytes").isNull() ? "" : Cells.of(step, "bytes"),
        "left", String.format(Locale.ROOT, "%.2f", 100 * attempt.startShare(step)),
        "width", String.format(Locale.ROOT, "%.2f", 100 * attempt.lengthShare(step)));
  }

  private static Map<String, String> write(JsonNode write) {
    return Map.of(
        "operation", Cells.of(write, "mutation_type"),
        "detail", Cells.of(write, "key_text"),
        "bytes", Cells.of(write, "bytes"));
  }
}
