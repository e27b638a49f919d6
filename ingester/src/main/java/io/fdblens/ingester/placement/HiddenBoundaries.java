package io.fdblens.ingester.placement;

import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;

import io.fdblens.ingester.source.Bytes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * Passes on shards in order, without the boundaries that lie inside certain prefixes. If /users/ is
 * masked, the boundary /users/alice must not be stored, so all of /users/ becomes one range. That
 * range has servers only if all of its shards have the same ones.
 */
public final class HiddenBoundaries implements Consumer<Shard> {
  private final ToIntFunction<Bytes> visibleLength;
  private final Consumer<Shard> out;

  /**
   * Within a hidden prefix, the servers that all its shards have had so far, or none if they
   * differ.
   */
  private List<Long> commonServers = List.of();

  /**
   * The function gives the length of the hidden prefix that a key is in, or else the key's own
   * length.
   */
  public HiddenBoundaries(ToIntFunction<Bytes> visibleLength, Consumer<Shard> out) {
    this.visibleLength = visibleLength;
    this.out = out;
  }

  @Override
  public void accept(Shard shard) {
    Bytes begin = visible(shard.begin());
    Bytes end = visible(shard.end());
    if (begin.length() < shard.begin().length()) {
      if (!commonServers.equals(shard.servers())) {
        commonServers = List.of();
      }
      if (shard.end().startsWith(begin)) {
        return;
      }
      Bytes afterPrefix = Bytes.of(strinc(begin.toArray()));
      out.accept(new Shard(shard.tenant(), begin, afterPrefix, commonServers));
      begin = afterPrefix;
    }
    if (begin.compareTo(end) < 0) {
      out.accept(shard.over(begin, end));
    }
    commonServers = shard.servers();
  }

  private Bytes visible(Bytes key) {
    return key.slice(0, visibleLength.applyAsInt(key));
  }
}
