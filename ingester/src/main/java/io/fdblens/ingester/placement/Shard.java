package io.fdblens.ingester.placement;

import io.fdblens.ingester.source.Bytes;
import java.util.List;

/**
 * A range of keys and the storage servers that serve it.
 *
 * @param tenant the tenant that the keys are relative to, or empty for raw keys
 * @param servers their ids in ascending order, or none if they are not known
 */
public record Shard(Bytes tenant, Bytes begin, Bytes end, List<Long> servers) {
  Shard over(Bytes otherBegin, Bytes otherEnd) {
    return new Shard(tenant, otherBegin, otherEnd, servers);
  }
}
