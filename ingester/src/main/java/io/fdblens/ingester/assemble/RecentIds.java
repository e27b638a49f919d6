package io.fdblens.ingester.assemble;

import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.SystemKeys;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * Remembers the ids of recent records, to drop a record that its client wrote twice. A client
 * repeats a flush within seconds. Hashes of the ids are held in two sets. The older set is dropped
 * when the newer covers two flush intervals and has {@link #FEWEST} ids, or has {@link #MOST}.
 */
public final class RecentIds {
  /** In one generation: 27 s at the default read budget, in a table of 8 MB. */
  public static final int MOST = 780_000;

  private static final int FEWEST = 190_000;
  private static final long SHORTEST =
      2 * BufferTail.FLUSH_SECONDS * SystemKeys.VERSIONS_PER_SECOND;

  private LongOpenHashSet current = new LongOpenHashSet();
  private LongOpenHashSet previous = new LongOpenHashSet();
  private long currentSince;

  /** The ids that follow were flushed at this version. */
  void advanceTo(long version) {
    currentSince = currentSince == 0 ? version : currentSince;
    if (current.size() >= (version - currentSince >= SHORTEST ? FEWEST : MOST)) {
      LongOpenHashSet oldest = previous;
      previous = current;
      current = oldest;
      current.clear();
      currentSince = version;
    }
  }

  /** Returns whether the id is new. */
  public boolean add(Bytes id) {
    long hash = id.fingerprint();
    return !previous.contains(hash) && current.add(hash);
  }

  boolean contains(Bytes id) {
    long hash = id.fingerprint();
    return current.contains(hash) || previous.contains(hash);
  }
}
