package io.fdblens.ingester.forget;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.core.clickhouse.Topology;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Erases one cluster's history, or the keys under a prefix, from every table. It can be run again
 * after an interruption.
 *
 * <p>A running ingester holds keys in memory and goes on writing, so there are two passes. The
 * first erases the bulk, however long that takes. The second writes a marker row that pauses the
 * ingester, by making its inserts fail, and erases what was written during the first. When the
 * pause ends, the ingester restores itself from what is left.
 */
public final class HistoryEraser implements AutoCloseable {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(60);
  private static final int TRIES = 5;

  /** Such as users("email", 1), shop/users (7), or {tuple: [jobs]} from a spec. */
  private static final Pattern PRINTED = Pattern.compile(".*\\(b?\".*|(.* )?\\(.*\\)|\\{.*:.*\\}");

  /** One statement rewrites a whole table. */
  private static final Duration TIMEOUT = Duration.ofHours(6);

  /** Queries are not logged, since ClickHouse's log would keep the prefix. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "log_queries", "0",
          "enable_analyzer", "1",
          "mutations_sync", "2",
          "async_insert", "0",
          "distributed_foreground_insert", "1");

  /** What there is to erase. The times are those of the first and last attempt, in UTC. */
  public record Found(long attempts, long summaries, int names, String first, String last) {
    public boolean isEmpty() {
      return attempts == 0 && summaries == 0 && names == 0;
    }
  }

  private final ClickHouse clickHouse;
  private final Topology topology;
  private final String cluster;
  private final @Nullable PrefixToErase prefix;
  private final boolean wholeHistory;
  private final Map<String, Object> parameters = new HashMap<>();

  /** Without a prefix, it erases all of the cluster's history. */
  public HistoryEraser(
      Endpoint endpoint, Topology topology, String cluster, @Nullable PrefixToErase prefix) {
    this.clickHouse = new ClickHouse(endpoint, SETTINGS, TIMEOUT);
    this.topology = topology;
    this.cluster = cluster;
    this.prefix = prefix;
    this.wholeHistory = prefix == null;
    parameters.put("cluster", cluster);
    parameters.put("from_batch", 0);
    if (prefix != null) {
      parameters.putAll(prefix.parameters());
    }
  }

  public Found find() {
    Schema.requireCurrent(clickHouse, topology);
    JsonNode row = query(wholeHistory ? "find_history" : "find_keys").get(0);
    return new Found(
        row.get("attempts").asLong(),
        row.get("summaries").asLong(),
        wholeHistory ? 0 : namesToErase().size(),
        row.get("first").asText(),
        row.get("last").asText());
  }

  /**
   * Like {@link #find}, but refuses a prefix that no key starts with if it reads like a directory
   * or a tuple pasted from a report. Erasing that would remove the names and leave the keys.
   */
  public Found findOrRefuse() {
    Found found = find();
    if (prefix != null
        && found.attempts() == 0
        && found.summaries() == 0
        && isAsPrinted(prefix.bytes().toString())) {
      throw new Problem(
          BadInput.USAGE,
          "no key starts with these bytes, which read like a directory or a tuple as reports print them; give the key's own bytes as fdbcli writes them, such as '\\x15\\x18\\x02sku\\x00' (key_hex in a JSON report has them)");
    }
    return found;
  }

  private boolean isAsPrinted(String text) {
    return PRINTED.matcher(text).matches()
        || !clickHouse
            .query(
                Sql.load("ingester/forget/find_directory"),
                Map.of("cluster", cluster, "text", text))
            .isEmpty();
  }

  public boolean isIngesterRunning() {
    return Heartbeat.latest(clickHouse, cluster).stream().anyMatch(Heartbeat::fresh);
  }

  public void erase() {
    if (wholeHistory && !isIngesterRunning()) {
      change("erase_cluster");
      return;
    }
    long summarised = query("summarised_batch").get(0).get("batch").asLong();
    eraseRows();
    // The second pass can skip earlier batches. Their conflicts may have been blamed since, but
    // those rows belong to later summaries.
    parameters.put("from_batch", summarised);
    for (int tried = 0; tried < TRIES; tried++) {
      if (eraseWhilePaused(FIRST_PAUSE.multipliedBy(1L << tried))) {
        return;
      }
    }
    throw new Problem(
        "NotErased",
        "rows keep arriving while they are erased; stop the ingester and run it again");
  }

  private boolean eraseWhilePaused(Duration pause) {
    Instant deadline = Instant.now().plus(pause);
    pauseIngester(pause);
    eraseRows();
    // An insert that began just before the marker may have landed since.
    boolean erased = find().isEmpty() && Instant.now().isBefore(deadline);
    if (erased && wholeHistory) {
      clickHouse.execute(Sql.load("ingester/forget/insert_gap"), parameters);
    }
    pauseIngester(Duration.ZERO);
    return erased;
  }

  private void eraseRows() {
    if (wholeHistory) {
      parameters.put("summarised", query("summarised_batch").get(0).get("batch").asLong());
      change("erase_history");
      return;
    }
    change("erase_keys");
    List<BigInteger> erased = List.of();
    for (List<BigInteger> names = namesToErase(); !names.equals(erased); names = namesToErase()) {
      if (!names.isEmpty()) {
        parameters.put("names", names);
        change("erase_names");
      }
      erased = names;
    }
  }

  /** The hashes of texts that hold part of the prefix: as many as fit into one request. */
  private List<BigInteger> namesToErase() {
    return query("find_names").stream()
        .map(row -> new BigInteger(row.get("hash").asText()))
        .toList();
  }

  /** A pause of zero ends the one before. */
  private void pauseIngester(Duration pause) {
    parameters.put("pause", pause.toSeconds());
    clickHouse.execute(Sql.load("ingester/forget/insert_marker"), parameters);
  }

  private List<JsonNode> query(String file) {
    return clickHouse.query(Sql.load("ingester/forget/" + file), parameters);
  }

  /** A Distributed table cannot be changed, so with a topology each node's own rows are. */
  private void change(String file) {
    String local = topology.nodes().isEmpty() ? "" : "_local";
    List<String> statements =
        StatementAdapter.split(Sql.load("ingester/forget/" + file, Map.of("local", local)));
    Endpoint endpoint = clickHouse.endpoint();
    for (String url : local.isEmpty() ? List.of(endpoint.url()) : topology.nodes()) {
      try (ClickHouse node = new ClickHouse(endpoint.withUrl(url), SETTINGS, TIMEOUT)) {
        statements.forEach(statement -> node.execute(statement, parameters));
      }
    }
  }

  @Override
  public void close() {
    clickHouse.close();
  }
}
