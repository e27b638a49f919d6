package io.fdblens.ingester.assemble;

import com.google.common.hash.Hashing;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * The ids of the last records, by which a record that its client wrote twice is known. A client
 * repeats a flush within seconds. It holds between {@link #REMEMBERED} and twice as many hashes.
 */
public final class RecentIds {
  public static final int REMEMBERED = 190_000;

  private LongOpenHashSet current = new LongOpenHashSet();
  private LongOpenHashSet previous = new LongOpenHashSet();

  /** Returns whether the id is new. */
  public boolean add(Bytes id) {
    if (current.size() == REMEMBERED) {
      LongOpenHashSet oldest = previous;
      previous = current;
      current = oldest;
      current.clear();
    }
    long hash = hash(id);
    return !previous.contains(hash) && current.add(hash);
  }

  boolean contains(Bytes id) {
    long hash = hash(id);
    return current.contains(hash) || previous.contains(hash);
  }

  private static long hash(Bytes id) {
    return Hashing.farmHashFingerprint64().hashBytes(id.array(), id.offset(), id.length()).asLong();
  }
}
