package io.fdblens.ingester.placement;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.KeySpace;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One reading of the whole shard map. It hides masked boundaries, cuts the shards by tenant, gives
 * them to the history, and counts the replicas on each server.
 */
final class ShardMapPass {
  private static final Logger LOG = LoggerFactory.getLogger(ShardMapPass.class);

  /** {@link ShardHistory} takes about 60 bytes of memory for each. */
  private static final int MAX_RANGES = 500_000;

  private static final Bytes SYSTEM_KEYS = Bytes.parse("\\xff");

  /** The time at which the changes that this pass finds are taken to have happened. */
  final long changedAt;

  /** The servers of the application's shards, once for each replica. */
  final Multiset<Long> replicas = HashMultiset.create();

  private final ShardHistory history;
  private final long now;
  private final TenantPrefixes tenants;
  private final KeyServers map;
  private int shards;
  private int ranges;

  ShardMapPass(KeySpace source, Masks masks, ShardHistory history, long changedAt, long now) {
    this.history = history;
    this.changedAt = changedAt;
    this.now = now;
    tenants = new TenantPrefixes(source);
    map =
        new KeyServers(
            source, tenants.masking(masks, tenants.splitting(this::store).andThen(this::count)));
    history.beginPass();
  }

  /** Reads about so many bytes, and returns whether there is more. */
  boolean read(int maxBytes) {
    // One page may be too short, since the read budget limits its rows by the size of earlier ones,
    // which may have been large records.
    long limit = map.bytesRead() + maxBytes;
    boolean more = true;
    while (more && map.bytesRead() < limit) {
      more = map.readPage((int) (limit - map.bytesRead()));
    }
    // A capture with no map says nothing about the shards.
    if (!more && ranges > 0) {
      history.endPass(changedAt);
    }
    return more;
  }

  int shards() {
    return shards;
  }

  long bytesRead() {
    return map.bytesRead() + tenants.bytesRead();
  }

  private void store(Shard shard) {
    if (++ranges <= MAX_RANGES) {
      history.see(shard, changedAt, now);
    } else if (ranges == MAX_RANGES + 1) {
      LOG.warn("Only the first {} shards are recorded", MAX_RANGES);
    }
  }

  private void count(Shard shard) {
    if (!shard.servers().isEmpty() && shard.begin().compareTo(SYSTEM_KEYS) < 0) {
      shards++;
      replicas.addAll(shard.servers());
    }
  }
}
