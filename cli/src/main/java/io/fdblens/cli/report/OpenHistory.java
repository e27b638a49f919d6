package io.fdblens.cli.report;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * One cluster's history, ready to be asked.
 *
 * @param arguments the options that lead another command to it, quoted for a shell
 */
public record OpenHistory(ClickHouse clickHouse, HistorySpan span, List<String> arguments) {
  /**
   * ClickHouse plans a query on one core, and planning is most of a question's time. The role
   * fdblens_dashboard has memory for four queries.
   */
  private static final int AT_ONCE =
      Ints.constrainToRange(Runtime.getRuntime().availableProcessors(), 2, 4);

  public String cluster() {
    return span.cluster();
  }

  /** Runs each distinct query once, several at a time, and returns the rows by query. */
  Map<String, List<JsonNode>> askAll(List<String> queries, Map<String, ?> parameters) {
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      Map<String, CompletableFuture<List<JsonNode>>> answers =
          Maps.toMap(
              new LinkedHashSet<>(queries),
              sql -> supplyAsync(() -> clickHouse.query(sql, parameters), threads));
      return Map.copyOf(Maps.transformValues(answers, CompletableFuture::join));
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    } finally {
      threads.shutdownNow();
    }
  }
}
