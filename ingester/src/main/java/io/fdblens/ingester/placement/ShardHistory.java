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
  private Long2ObjectMap<Assignment> unmatched = new Long2ObjectOpenHashMap<>();
  private Long2ObjectMap<Assignment> current = new Long2ObjectOpenHashMap<>();

  /**
   * A shard's time on one team of servers. If fdblens forget has erased its keys, they are not
   * written again.
   */
  private record Assignment(int team, long fromTime, long seenAt, boolean erased) {}

  /**
   * The tenant and the keys are in hex. The row expires {@code age} seconds earlier than a new row
   * would.
   */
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

  /**
   * Loads the current shards. An unchanged shard is written again every {@code renewalSeconds}, so
   * that its row does not expire.
   */
  ShardHistory(PlacementStore store, long renewalSeconds) {
    this.store = store;
    this.renewalSeconds = renewalSeconds;
    store.read(
        "current_shards",
        row -> {
          List<Long> servers = new ArrayList<>();
          row.get("team").forEach(id -> servers.add(id.asLong()));
          Assignment assignment =
              new Assignment(
                  servers.hashCode(),
                  row.get("began").asLong(),
                  row.get("seen").asLong(),
                  row.get("erased").asBoolean());
          long id = row.get("id").asLong();
          // Rows come in order of time. An interrupted pass can leave an earlier assignment open.
          Assignment earlier = current.put(id, assignment);
          if (earlier != null) {
            end(id, earlier, assignment.fromTime());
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
    Assignment assignment = unmatched.remove(id);
    boolean sameTeam = assignment != null && assignment.team() == team;
    if (assignment != null && sameTeam && now - assignment.seenAt() < renewalSeconds) {
      current.put(id, assignment);
      return;
    }
    long fromTime = changedAt;
    if (assignment != null) {
      fromTime = sameTeam ? assignment.fromTime() : Math.max(changedAt, assignment.fromTime() + 1);
      if (!sameTeam) {
        end(id, assignment, fromTime);
      }
    }
    boolean erased = assignment != null && assignment.erased();
    Shard shown = erased ? shard.over(Bytes.EMPTY, Bytes.EMPTY) : shard;
    current.put(id, new Assignment(team, fromTime, now, erased));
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

  /** Ends the assignments of the shards that the pass did not see. */
  void endPass(long changedAt) {
    unmatched.forEach((id, assignment) -> end(id, assignment, changedAt));
    unmatched = new Long2ObjectOpenHashMap<>();
  }

  private void end(long id, Assignment assignment, long toTime) {
    // The closing row must not expire before the row that it closes, or the shard would seem open
    // again. Nor need it outlive that row by much.
    long age = Math.max(0, toTime - assignment.seenAt() - 2 * renewalSeconds);
    store.add(
        TABLE,
        new Row(
            id, assignment.fromTime(), toTime, assignment.seenAt(), age, "", "", "", List.of()));
  }

  private static long id(Shard shard) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (Bytes part : List.of(shard.tenant(), shard.begin(), shard.end())) {
      hasher.putInt(part.length()).putBytes(part.array(), part.offset(), part.length());
    }
    return hasher.hash().asLong();
  }
}
