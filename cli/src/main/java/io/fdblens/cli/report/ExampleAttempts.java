package io.fdblens.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The attempts that a page's rows name, within limits that keep the page small. */
final class ExampleAttempts {
  private static final int MOST_ATTEMPTS = 500;
  private static final int MOST_STEPS = 50;
  private static final int MOST_WRITES = 20;

  private ExampleAttempts() {}

  /** Past the limit, the first rows of every section are preferred. */
  static List<ShownAttempt> of(OpenHistory history, List<ReportSection> sections) {
    Map<String, Instant> times = new HashMap<>();
    int longest = sections.stream().mapToInt(section -> section.rows().size()).max().orElse(0);
    for (int place = 0; place < longest && times.size() < MOST_ATTEMPTS; place++) {
      for (ReportSection section : sections) {
        if (place < section.rows().size()) {
          JsonNode row = section.rows().get(place);
          String id = row.path("example_id").asText();
          if (!id.isEmpty()) {
            times.putIfAbsent(id, Times.ofClickHouse(row.get("example_time").asText()));
          }
        }
      }
    }
    AttemptSearch search = new AttemptSearch(history, MOST_STEPS, MOST_WRITES);
    return search.withWinners(search.near(times));
  }
}
