package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.cli.filter.FilterResolver;
import io.fdblens.cli.filter.ShellWords;
import io.fdblens.core.keys.KeyText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The commands that lead on from a report, on the same history and with the same window and
 * filters. They can be pasted into a shell whatever the keys and names in them.
 *
 * @param history the options that say where the history is, already quoted
 */
public record NextCommands(
    List<String> history, ReportWindow window, Map<String, List<String>> filters) {
  /** Reports print so many bytes of a key. */
  private static final int PRINTED_BYTES = 256;

  /** Empty if the id is. */
  String open(String id) {
    if (id.isEmpty()) {
      return "";
    }
    String quoted = ShellWords.quoted(id);
    return id.startsWith("-")
        ? line("attempt", List.of("--", quoted))
        : line("attempt " + quoted, List.of());
  }

  /** The report on what a row is about, or empty if no filter can say that or this report is it. */
  String narrow(Question question, JsonNode row) {
    String filter = row.path("filter").asText(question.filter());
    if (filter.equals("time")) {
      Instant since = Times.ofClickHouse(row.get("time").asText());
      Instant until = since.plusSeconds(row.get("step").asLong());
      return report(new ReportWindow(since, until, null, false), filters);
    }
    String column = row.has("subject") ? "subject" : question.columns().get(0).name();
    String value = row.get(column).asText();
    byte[] key = HexFormat.of().parseHex(row.path("key_hex").asText());
    if (key.length > PRINTED_BYTES) {
      String tenant = row.get("tenant").asText();
      value = (tenant.isEmpty() ? "" : tenant + ": ") + KeyText.escape(key);
    }
    String command = narrow(filter, value);
    return window.at() == null && command.equals(report(window, filters)) ? "" : command;
  }

  /** For its winner, the range that it lost on, and the attempts like it. */
  List<String> from(ShownAttempt attempt) {
    JsonNode details = attempt.details();
    String range = details.get("lost_on").asText();
    String filter = details.get("filter").asText();
    return Stream.of(
            open(attempt.winnerId()),
            range.isEmpty() ? "" : narrow(FilterResolver.KEY, range),
            narrow(filter, details.get(filter).asText()))
        .filter(command -> !command.isEmpty())
        .toList();
  }

  private String narrow(String filter, String value) {
    if (filter.isEmpty() || (filter.equals(FilterResolver.KEY) && value.endsWith("(empty key)"))) {
      return "";
    }
    Map<String, List<String>> narrowed = new HashMap<>(filters);
    narrowed.put(filter, List.of(value));
    return report(window, narrowed);
  }

  private String report(ReportWindow time, Map<String, List<String>> chosen) {
    List<String> options = new ArrayList<>();
    if (!time.implied()) {
      options.add("--since " + time.since() + " --until " + time.until());
    }
    for (String filter : FilterResolver.FILTERS) {
      for (String value : chosen.getOrDefault(filter, List.of())) {
        options.add(ShellWords.option("--" + filter, value));
      }
    }
    return line("report", options);
  }

  private String line(String command, List<String> last) {
    List<String> words = new ArrayList<>(List.of("fdblens", command));
    words.addAll(history);
    words.addAll(last);
    return Cells.printable(String.join(" ", words));
  }
}
