package io.fdblens.ingester.label;

import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Finds the longest prefix of a key among a fixed set, in logarithmic time. */
public final class PrefixTable<T> {
  private final Bytes[] prefixes;
  private final List<T> values;

  /** The prefixes' first eight bytes, which decide most comparisons. */
  private final long[] heads;

  /** For each prefix, the index of the longest shorter one that it starts with, or -1. */
  private final int[] parents;

  /** For each first byte, the index of the first prefix that starts with it or sorts later. */
  private final int[] firstIndex = new int[257];

  public PrefixTable(SortedMap<Bytes, T> entries) {
    prefixes = entries.keySet().stream().map(Bytes::paddedCopy).toArray(Bytes[]::new);
    values = new ArrayList<>(entries.values());
    heads = Arrays.stream(prefixes).mapToLong(Bytes::head).toArray();
    parents = new int[prefixes.length];
    for (int i = 0; i < prefixes.length; i++) {
      parents[i] = enclosing(i - 1, prefixes[i], heads[i]);
      firstIndex[prefixes[i].at(0) + 1]++;
    }
    for (int b = 1; b < firstIndex.length; b++) {
      firstIndex[b] += firstIndex[b - 1];
    }
  }

  public @Nullable T longest(Bytes key) {
    if (key.isEmpty() || firstIndex[key.at(0)] == firstIndex[key.at(0) + 1]) {
      return null;
    }
    // A binary search for the last prefix that does not sort after the key.
    int low = firstIndex[key.at(0)];
    int high = firstIndex[key.at(0) + 1];
    long head = key.head();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (heads[middle] == head
          ? prefixes[middle].compareTo(key) <= 0
          : Long.compareUnsigned(heads[middle], head) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    int index = enclosing(low - 1, key, head);
    return index < 0 ? null : values.get(index);
  }

  /** Any prefix of a key is also a prefix of the last entry that sorts before the key. */
  private int enclosing(int last, Bytes key, long head) {
    int index = last;
    while (index >= 0 && !startsWith(key, head, index)) {
      index = parents[index];
    }
    return index;
  }

  private boolean startsWith(Bytes key, long head, int index) {
    int length = prefixes[index].length();
    return length > Long.BYTES
        ? heads[index] == head && key.startsWith(prefixes[index])
        : length <= key.length()
            && Long.numberOfLeadingZeros(heads[index] ^ head) >= Byte.SIZE * length;
  }
}
