package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static io.fdblens.ingester.source.SystemKeys.TIME_KEEPER;
import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.ingester.source.KeySpace.Snapshot;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Tells the time of a version by the cluster's own clock. The time keeper maps Unix seconds to a
 * version about every 10 s. It has no index the other way, so this searches.
 */
public final class VersionClock {
  private static final long END_OF_TIME = 1L << 32;
  private static final long PERIOD = 10 * VERSIONS_PER_SECOND;

  /** Further from an entry than this, the time keeper was off and versions may have jumped. */
  private static final long REACH = 600 * VERSIONS_PER_SECOND;

  private final KeySpace source;
  private @Nullable Entry before;
  private @Nullable Entry after;
  private long validFrom = 1;
  private long validUntil;

  private record Entry(long seconds, long version) {
    double secondsAt(long other) {
      return seconds + (double) (other - version) / VERSIONS_PER_SECOND;
    }
  }

  public VersionClock(KeySpace source) {
    this.source = source;
  }

  /** Unix seconds, good to a second or so. May read from the source. */
  public OptionalDouble seconds(long version) {
    if (version < validFrom || version >= validUntil) {
      locate(version);
    }
    if (before != null && version - before.version() < REACH) {
      // A recovery moves versions ahead by far more than the time that it takes.
      double latest = after == null ? Double.MAX_VALUE : after.seconds() + 1;
      return OptionalDouble.of(Math.min(before.secondsAt(version), latest));
    }
    return after != null && after.version() - version < REACH
        ? OptionalDouble.of(after.secondsAt(version))
        : OptionalDouble.empty();
  }

  /** The key from which the time keeper has what is needed to date this version and later ones. */
  public byte[] keyBefore(long version) {
    locate(version);
    return key(before == null ? 0 : before.seconds());
  }

  /**
   * Finds the entries on either side of a version, by binary search. The first three steps try the
   * entries after the last answer, since versions mostly come in order.
   */
  private void locate(long version) {
    Entry low = before != null && before.version() <= version ? before : null;
    Entry high = null;
    long from = low == null ? 0 : low.seconds() + 1;
    long to = END_OF_TIME;
    for (int step = 0; from < to; step++) {
      long probe = step < 3 ? from : (from + to) / 2;
      long end = to;
      Entry entry =
          source.read(snapshot -> first(snapshot, probe, end)).stream().findAny().orElse(null);
      if (entry != null && entry.version() <= version) {
        low = entry;
        from = entry.seconds() + 1;
      } else {
        high = entry == null ? high : entry;
        to = probe;
      }
    }
    before = low;
    after = high;
    validFrom = low == null ? 0 : low.version();
    validUntil = high == null ? version + PERIOD : high.version();
  }

  private static List<Entry> first(Snapshot snapshot, long from, long to) {
    return snapshot.range(key(from), key(to), 1, 1).rows().stream()
        .filter(row -> seconds(row) >= from)
        .map(row -> new Entry(seconds(row), version(row)))
        .toList();
  }

  private static byte[] key(long seconds) {
    return join(TIME_KEEPER, Tuple.from(seconds).pack());
  }

  private static long seconds(KeyValue row) {
    Bytes key = Bytes.of(row.getKey());
    return key.startsWith(Bytes.of(TIME_KEEPER))
            && ProfilingSettings.onlyElement(key.from(TIME_KEEPER.length).toArray())
                instanceof Long seconds
        ? seconds
        : -1;
  }

  /** The version in a row of the time keeper, and 0 for any other row. */
  public static long version(KeyValue row) {
    return seconds(row) >= 0
            && ProfilingSettings.onlyElement(row.getValue()) instanceof Long version
        ? version
        : 0;
  }
}
