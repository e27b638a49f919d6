package io.fdblens.cli.report;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.clickhouse.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds attempts by their ids. */
final class AttemptSearch {
  private static final long END_OF_TIME = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond();
  private static final String DETAILS = Sql.load("cli/report/attempt_details");
  private static final String STEPS = Sql.load("cli/report/attempt_steps");
  private static final String WRITES = Sql.load("cli/report/attempt_writes");

  private final OpenHistory history;
  private final int mostSteps;
  private final int mostWrites;

  AttemptSearch(OpenHistory history, int mostSteps, int mostWrites) {
    this.history = history;
    this.mostSteps = mostSteps;
    this.mostWrites = mostWrites;
  }

  /**
   * Searches the whole history from its end. Ids have no index, so it takes the last hour first and
   * then a day at a time, which keeps each query within the limits of the dashboard's role.
   */
  Optional<ShownAttempt> anywhere(String id) {
    long first = history.span().first().getEpochSecond();
    long until = END_OF_TIME;
    long since = history.span().last().minus(Duration.ofHours(1)).getEpochSecond();
    while (until > 0) {
      since = since <= first ? 0 : since;
      List<JsonNode> found =
          history
              .clickHouse()
              .query(Sql.load("cli/report/attempt_start"), parameters(List.of(id), since, until));
      if (!found.isEmpty()) {
        Instant began = Instant.ofEpochSecond(found.get(0).get("second").asLong());
        return near(Map.of(id, began)).stream().findFirst();
      }
      until = since;
      since -= Duration.ofDays(1).toSeconds();
    }
    return Optional.empty();
  }

  /** Each id comes with a time that is within five minutes of its attempt's start. */
  List<ShownAttempt> near(Map<String, Instant> times) {
    if (times.isEmpty()) {
      return List.of();
    }
    List<Long> seconds =
        times.values().stream().map(Instant::getEpochSecond).distinct().sorted().toList();
    Map<String, Object> parameters =
        parameters(
            times.keySet(),
            Math.max(seconds.get(0) - 300, 0),
            seconds.get(seconds.size() - 1) + 310);
    parameters.put("near", seconds);
    Map<String, List<JsonNode>> answers =
        history.askAll(List.of(DETAILS, STEPS, WRITES), parameters);
    Map<String, List<JsonNode>> steps = byId(answers, STEPS);
    Map<String, List<JsonNode>> writes = byId(answers, WRITES);
    List<ShownAttempt> attempts = new ArrayList<>();
    byId(answers, DETAILS)
        .forEach(
            (id, details) ->
                attempts.add(
                    new ShownAttempt(
                        details.get(0),
                        steps.getOrDefault(id, List.of()),
                        writes.getOrDefault(id, List.of()))));
    return attempts;
  }

  /** The attempts, and after them those that they lost to. */
  List<ShownAttempt> withWinners(List<ShownAttempt> attempts) {
    Map<String, Instant> winners = new HashMap<>();
    attempts.forEach(loser -> winners.put(loser.winnerId(), loser.began()));
    attempts.forEach(known -> winners.remove(known.id()));
    winners.remove("");
    List<ShownAttempt> all = new ArrayList<>(attempts);
    all.addAll(near(winners));
    return all;
  }

  private static Map<String, List<JsonNode>> byId(Map<String, List<JsonNode>> answers, String sql) {
    return answers.getOrDefault(sql, List.of()).stream()
        .collect(groupingBy(row -> row.get("id").asText()));
  }

  private Map<String, Object> parameters(Collection<String> ids, long since, long until) {
    return new HashMap<>(
        Map.of(
            "cluster", history.cluster(),
            "ids", ids,
            "since", since,
            "until", until,
            "steps", mostSteps,
            "writes", mostWrites));
  }
}
