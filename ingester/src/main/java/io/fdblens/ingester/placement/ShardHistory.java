package io.fdblens.ingester.placement;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns passes over the shard map into the rows of what changed. It holds no keys, only a hash of
 * each shard's range and of its servers. Times are Unix seconds.
 */
final class ShardHistory {
  private static final String TABLE = "shard_history";
  private static final long OPEN = 0xffffffffL;

  private final PlacementStore store;
  private final long renewalSeconds;
  private Long2ObjectMap<Stay> unmatched = new Long2ObjectOpenHashMap<>();
  private Long2ObjectMap<Stay> current = new Long2ObjectOpenHashMap<>();

  /** A shard's time on one team. Erased keys are not written again. */
  private record Stay(int team, long fromTime, long seenAt, boolean erased) {}

  /** The tenant and the keys are in hex. The retention runs from {@code age} seconds ago. */
  record Row(
      long id,
      long fromTime,
      long toTime,
      long seenAt,
      long age,
      String tenant,
      String beginKey,
      String endKey,
      List<Long> servers) {}

  /** Goes on from what is stored. An unchanged shard is written again so often, lest it expire. */
  ShardHistory(PlacementStore store, long renewalSeconds) {
    this.store = store;
    this.renewalSeconds = renewalSeconds;
    store.read(
        "current_shards",
        row -> {
          List<Long> servers = new ArrayList<>();
          row.get("team").forEach(id -> servers.add(id.asLong()));
          Stay stay =
              new Stay(
                  servers.hashCode(),
                  row.get("began").asLong(),
                  row.get("seen").asLong(),
                  row.get("erased").asBoolean());
          long id = row.get("id").asLong();
          // Rows come in order of time. An interrupted pass can leave an earlier stay open.
          Stay earlier = current.put(id, stay);
          if (earlier != null) {
            end(id, earlier, stay.fromTime());
          }
        });
  }

  void beginPass() {
    unmatched = current;
    current = new Long2ObjectOpenHashMap<>(unmatched.size());
  }

  /** If the shard is new or has moved, that is taken to have happened at {@code changedAt}. */
  void see(Shard shard, long changedAt, long now) {
    long id = id(shard);
    int team = shard.servers().hashCode();
    Stay stay = unmatched.remove(id);
    boolean stayed = stay != null && stay.team() == team;
    if (stay != null && stayed && now - stay.seenAt() < renewalSeconds) {
      current.put(id, stay);
      return;
    }
    long fromTime = changedAt;
    if (stay != null) {
      fromTime = stayed ? stay.fromTime() : Math.max(changedAt, stay.fromTime() + 1);
      if (!stayed) {
        end(id, stay, fromTime);
      }
    }
    boolean erased = stay != null && stay.erased();
    Shard shown = erased ? shard.over(Bytes.EMPTY, Bytes.EMPTY) : shard;
    current.put(id, new Stay(team, fromTime, now, erased));
    store.add(
        TABLE,
        new Row(
            id,
            fromTime,
            OPEN,
            now,
            0,
            shown.tenant().hex(),
            shown.begin().hex(),
            shown.end().hex(),
            shown.servers()));
  }

  /** Ends the stays of the shards that the pass did not see. */
  void endPass(long changedAt) {
    unmatched.forEach((id, stay) -> end(id, stay, changedAt));
    unmatched = new Long2ObjectOpenHashMap<>();
  }

  private void end(long id, Stay stay, long toTime) {
    // It expires no earlier than the row that it ends, and adds nothing to a long-unseen life.
    long age = Math.max(0, toTime - stay.seenAt() - 2 * renewalSeconds);
    store.add(
        TABLE, new Row(id, stay.fromTime(), toTime, stay.seenAt(), age, "", "", "", List.of()));
  }

  private static long id(Shard shard) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (Bytes part : List.of(shard.tenant(), shard.begin(), shard.end())) {
      hasher.putInt(part.length()).putBytes(part.array(), part.offset(), part.length());
    }
    return hasher.hash().asLong();
  }
}
