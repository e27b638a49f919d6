package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One attempt, with the sentences that describe it in every format.
 *
 * @param details its row of the view attempt_details
 * @param steps its rows of attempt_steps
 * @param writes its rows of attempt_mutations
 */
public record ShownAttempt(JsonNode details, List<JsonNode> steps, List<JsonNode> writes) {
  static final String WINNING_ATTEMPT = "Its attempt";
  static final List<DisplayColumn> WRITE_COLUMNS = columns("bytes", "mutation_type", "key_text");

  static List<DisplayColumn> columns(String... names) {
    return Stream.of(names).map(name -> DisplayColumn.selectedBy(name, Map.of())).toList();
  }

  String id() {
    return details.get("id").asText();
  }

  /** Empty unless it lost to an attempt that was sampled. */
  String winnerId() {
    return details.get("winner_id").asText();
  }

  Instant began() {
    return Times.ofClickHouse(details.get("event_time").asText());
  }

  /** Such as "checkout committed after 620 ms, of which 608 ms were idle in the client". */
  String headline() {
    String outcome =
        switch (cell("outcome")) {
          case "committed" -> "committed";
          case "no commit" -> "ended with no commit";
          default -> "failed with " + cell("outcome");
        };
    boolean mostlyIdle = details.get("idle").asDouble() > details.get("waiting").asDouble();
    return "%s %s after %s%s"
        .formatted(
            cell("debug_id").isEmpty() ? "An attempt with no name" : cell("debug_id"),
            outcome,
            cell("duration"),
            mostlyIdle ? ", and sat idle in the client for " + cell("idle") + " of that" : "");
  }

  /** Texts by their labels, in order. What the attempt lacks is left out. */
  Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Began", cell("event_time") + " UTC");
    facts.put("Name", cell("name").equals("(none)") ? "" : cell("name"));
    facts.put("Shape", cell("shape"));
    facts.put("Tenant", cell("tenant"));
    facts.put("Data centre", cell("datacenter"));
    facts.put("Priority", cell("priority"));
    facts.put("Sample rate", details.get("sample_rate").isNull() ? "unknown" : sampleRate());
    facts.put(
        "Time",
        "%s waiting for the database, %s idle in the client"
            .formatted(cell("waiting"), cell("idle")));
    facts.put("Reads", counted("reads", "read_bytes") + inSeries());
    facts.put("Mutations", counted("mutations", "write_bytes"));
    facts.put("Lost on", lostOn());
    facts.put("Winner", cell("winner"));
    facts.put(WINNING_ATTEMPT, cell("winner_id"));
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  private String sampleRate() {
    return BigDecimal.valueOf(details.get("sample_rate").asDouble()).toPlainString();
  }

  private String counted(String count, String bytes) {
    return details.get(count).asLong() == 0 ? "" : cell(count) + ", of " + cell(bytes) + " in all";
  }

  private String inSeries() {
    return details.get("serial_reads").asLong() > 1
        ? "; " + cell("serial_reads") + " one after another"
        : "";
  }

  private String lostOn() {
    return switch (cell("blame")) {
      case "pending" ->
          "not known: a conflict is blamed 30 to 50 s after it, and kept as long as mutations are";
      case "inferred" -> cell("lost_on") + "   (inferred, since the winner was not sampled)";
      default -> cell("lost_on");
    };
  }

  /** A step's key and its error, if it has them. */
  static String detail(JsonNode step) {
    String error = step.get("error").asText();
    String key = step.get("key_text").asText();
    return error.isEmpty() ? key : (key.isEmpty() ? "" : key + "   ") + "failed with " + error;
  }

  /** Where a step starts, as a share of the attempt's duration. */
  double startShare(JsonNode step) {
    return share(step.get("start").asDouble());
  }

  double lengthShare(JsonNode step) {
    return share(step.get("took").asDouble());
  }

  private double share(double seconds) {
    return Math.min(seconds / Math.max(details.get("duration").asDouble(), 1e-6), 1);
  }

  /** What a reader must know about the steps, or nothing. */
  String stepsNote() {
    long all = steps.isEmpty() ? 0 : steps.get(0).get("steps").asLong();
    boolean failed = steps.stream().anyMatch(step -> !step.get("error").asText().isEmpty());
    return ((all > steps.size() ? "The %d longest of %d steps. ".formatted(steps.size(), all) : "")
            + (failed ? "Clients do not record how long a failed request took." : ""))
        .strip();
  }

  /** The same for the writes. */
  String writesNote() {
    if (writes.isEmpty()) {
      return details.get("mutations").asLong() > 0 ? "Its mutations have expired." : "";
    }
    long all = writes.get(0).get("writes").asLong();
    return ((all > writes.size() ? "The first %d of %d. ".formatted(writes.size(), all) : "")
            + (cell("outcome").equals("committed") ? "" : "Its commit failed."))
        .strip();
  }

  ObjectNode json() {
    ObjectNode json = details.deepCopy();
    json.putArray("steps").addAll(steps);
    json.putArray("writes").addAll(writes);
    return json;
  }

  private String cell(String column) {
    return Cells.of(details, column);
  }
}
