package io.fdblens.ingester.assemble;

import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.SystemKeys;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * The ids of the last records, by which a record that its client wrote twice is known. A client
 * repeats a flush within seconds. Hashes are held in two generations, and the older is forgotten
 * once the newer spans two flush intervals and has a good many, or is as large as memory allows.
 */
public final class RecentIds {
  /** In one generation: 27 s at the default read budget, in a table of 8 MB. */
  public static final int MOST = 780_000;

  private static final int FEWEST = 190_000;
  private static final long SHORTEST = 2 * Tail.FLUSH_SECONDS * SystemKeys.VERSIONS_PER_SECOND;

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
