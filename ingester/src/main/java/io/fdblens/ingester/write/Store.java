package io.fdblens.ingester.write;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.block.Answer;
import io.fdblens.ingester.label.Name;
import io.fdblens.ingester.source.Bytes;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * One cluster's history in ClickHouse.
 *
 * <p>Batches are numbered, and one insert can take each number. Its WHERE clause refuses a number
 * that the table has, however late the insert arrives, and its deduplication token decides between
 * inserts that arrive together. A batch is derived into every table before the next is sent.
 */
public final class Store {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

  private final ClickHouse clickHouse;
  private final String cluster;
  private final Executor executor;

  /** The client needs {@link #settings}, and the executor a thread for each task. */
  public Store(ClickHouse clickHouse, String cluster, Executor executor) {
    this.clickHouse = clickHouse;
    this.executor = executor;
    this.cluster = cluster;
  }

  /** They make each insert one part that is stored, on its shard, before the answer comes. */
  public static Map<String, String> settings(Topology topology) {
    Map<String, String> settings = new HashMap<>();
    settings.put("async_insert", "0");
    settings.put("insert_deduplicate", "1");
    settings.put("optimize_on_insert", "1");
    settings.put("max_insert_threads", "1");
    settings.put("min_insert_block_size_rows", "1000000000");
    settings.put("min_insert_block_size_bytes", "0");
    settings.put("distributed_foreground_insert", "1");
    settings.put("parallel_distributed_insert_select", "0");
    settings.put("skip_unavailable_shards", "0");
    // Within the client's timeout, so that a retry does not run beside the query that it repeats.
    settings.put("max_execution_time", "55");
    settings.put("join_use_nulls", "0");
    if (topology.replicated()) {
      settings.put("insert_quorum", "auto");
      settings.put("insert_quorum_parallel", "0");
      settings.put("select_sequential_consistency", "1");
    }
    return settings;
  }

  /** Returns the newest batch's manifest, after finishing the batch if a crash cut it short. */
  public Manifest recover(Consumer<Manifest> whenFinished) {
    Manifest finished = manifest("checkpoint", 0, Manifest.NONE);
    Manifest newest = manifest("manifest", finished.batch() + 1, finished);
    if (newest.batch() > finished.batch()) {
      derivation(newest).fromStore();
      whenFinished.accept(newest);
    }
    return newest;
  }

  public List<Name> names() {
    return clickHouse.query(Sql.load("ingester/names"), Map.of("cluster", cluster)).stream()
        .map(row -> JSON.convertValue(row, Name.class))
        .toList();
  }

  public RecentIds recentIds(long batch) {
    return clickHouse.query(
        Sql.load("ingester/recent_ids"),
        Map.of("cluster", cluster, "batch", batch, "limit", RecentIds.REMEMBERED),
        ClickHouseFormat.RowBinary,
        answer -> {
          RecentIds ids = new RecentIds();
          Answer in = new Answer(answer);
          while (in.hasMore()) {
            ids.add(in.fixed(16));
          }
          return ids;
        });
  }

  /** Returns false, having stored nothing, if another writer took the batch's number. */
  public boolean commit(Manifest previous, Manifest manifest, AttemptRows rows) {
    rows.addManifest(Bytes.of(json(manifest)));
    // A token outlives the rows that it came with. If a cluster's history was deleted, the first
    // batch of its new history is dropped under the old token, and takes the next one.
    for (int life = 0; life < (manifest.batch() == 1 ? 100 : 1); life++) {
      Statements.of(clickHouse, cluster, manifest, previous.writer() + life)
          .insert("attempts", "attempts", rows.block);
      Manifest stored = manifest("manifest", manifest.batch(), previous);
      if (stored.batch() == manifest.batch()) {
        boolean ours = stored.writer().equals(manifest.writer());
        if (ours) {
          derivation(manifest).from(List.of(rows.block));
        }
        return ours;
      }
    }
    throw new Problem(
        "ClickHouseError",
        "ClickHouse accepted batch %d and does not have it; check that the URL leads to one server or to one topology"
            .formatted(manifest.batch()));
  }

  private Derivation derivation(Manifest manifest) {
    return new Derivation(
        Statements.of(clickHouse, cluster, manifest, manifest.writer()), manifest, executor);
  }

  private Manifest manifest(String query, long batch, Manifest absent) {
    List<JsonNode> rows =
        clickHouse.query(Sql.load("ingester/" + query), Map.of("cluster", cluster, "batch", batch));
    try {
      return rows.isEmpty()
          ? absent
          : JSON.readValue(rows.get(0).get("manifest").asText(), Manifest.class);
    } catch (JsonProcessingException e) {
      throw new Problem("CheckpointUnreadable", "the position in ClickHouse cannot be read", e);
    }
  }

  private static byte[] json(Manifest manifest) {
    try {
      return JSON.writeValueAsBytes(manifest);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
