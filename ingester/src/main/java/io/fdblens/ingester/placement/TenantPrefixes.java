package io.fdblens.ingester.placement;

import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.Tenants;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Relates the raw keys of the shard map to tenants, whose keys are stored without their prefix. */
public final class TenantPrefixes {
  private static final int MAX_TENANTS = 20_000;
  private static final int PREFIX_BYTES = 8;
  private static final Bytes TENANT_END = Bytes.parse("\\xff");

  private final NavigableMap<Bytes, Bytes> names = new TreeMap<>();
  private long bytesRead;

  public TenantPrefixes(KeySpace source) {
    Tenants.scan(
        source,
        (row, prefix) -> {
          names.put(prefix, Tenants.name(row));
          bytesRead += row.getKey().length + row.getValue().length;
          return names.size() < MAX_TENANTS;
        });
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Passes on raw shards without the boundaries that are masked keys, in a tenant or outside. */
  public Consumer<Shard> masking(Masks masks, Consumer<Shard> out) {
    return new HiddenBoundaries(key -> unmaskedLength(masks, key), out);
  }

  private int unmaskedLength(Masks masks, Bytes key) {
    int outside = masks.unmaskedLength(null, key);
    if (key.length() <= PREFIX_BYTES) {
      return outside;
    }
    Bytes name = names.get(key.slice(0, PREFIX_BYTES));
    // A tenant that was deleted, or is past the limit, is recognised only by the two zero bytes
    // that start every tenant's prefix.
    if (name == null && (key.at(0) != 0 || key.at(1) != 0)) {
      return outside;
    }
    int inside = masks.unmaskedLength(name == null ? Bytes.EMPTY : name, key.from(PREFIX_BYTES));
    return Math.min(outside, PREFIX_BYTES + inside);
  }

  /**
   * Passes on each raw shard twice: in raw keys, without the boundaries inside tenants, and as one
   * part for each tenant that it overlaps.
   */
  Consumer<Shard> splitting(Consumer<Shard> out) {
    Consumer<Shard> raw =
        new HiddenBoundaries(
            key -> names.containsKey(head(key)) ? PREFIX_BYTES : key.length(), out);
    return raw.andThen(
        shard ->
            names
                .subMap(head(shard.begin()), shard.end())
                .forEach(
                    (prefix, name) -> {
                      Bytes begin = inside(prefix, shard.begin(), Bytes.EMPTY);
                      Bytes end = inside(prefix, shard.end(), TENANT_END);
                      if (begin.compareTo(end) < 0) {
                        out.accept(new Shard(name.printable(), begin, end, shard.servers()));
                      }
                    }));
  }

  private static Bytes head(Bytes key) {
    return key.slice(0, Math.min(key.length(), PREFIX_BYTES));
  }

  private static Bytes inside(Bytes prefix, Bytes key, Bytes otherwise) {
    return key.startsWith(prefix) ? key.from(PREFIX_BYTES) : otherwise;
  }
}
