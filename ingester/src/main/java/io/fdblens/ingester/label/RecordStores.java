package io.fdblens.ingester.label;

import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.source.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Record Layer's stores by how it uses them. Opening the store at P reads the first key
 * of P, which is its header, and all of P + (5), the states of its indexes. An application that
 * caches those still adds a read conflict on P + (5, name) for each index that it writes to in P +
 * (2).
 */
final class RecordStores {
  static final int MAX_STORES = 20_000;

  private static final int ONE_BYTE_INTEGER = 0x15;
  private static final int INDEX = 2;
  private static final int INDEX_STATE = 5;

  /** The least recently opened first. */
  private final Map<Bytes, Store> stores = new LinkedHashMap<>(16, 0.75f, true);

  private PrefixTable<Store> table = new PrefixTable<>(new TreeMap<>());
  private boolean changed;

  /** A store, and its place as worked out for the scope that it was last seen in. */
  static final class Store {
    final Bytes prefix;
    @Nullable PrefixScope scope;
    @Nullable Place place;
    String text = "";

    Store(Bytes prefix) {
      this.prefix = prefix;
    }
  }

  @Nullable Store of(Bytes key) {
    return table.longest(key);
  }

  void add(Bytes prefix) {
    if (!prefix.isEmpty() && stores.get(prefix) == null) {
      Bytes copy = prefix.copy();
      stores.put(copy, new Store(copy));
      changed = true;
    }
  }

  boolean hasUnpublished() {
    return changed;
  }

  /**
   * Lets {@link #of} find the stores that were added. It rebuilds a table, so call it once for
   * many.
   */
  void publish() {
    if (changed) {
      while (stores.size() > MAX_STORES) {
        stores.remove(stores.keySet().iterator().next());
      }
      table = new PrefixTable<>(new TreeMap<>(stores));
      changed = false;
    }
  }

  /**
   * Looks for the signs of a store.
   *
   * @param thorough whether to search the commit too, which takes longer
   */
  void search(Attempt attempt, boolean thorough) {
    List<Event> events = attempt.events();
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      if (event.type().readsRange()) {
        int length = storeOfIndexStates(event.key(), event.end());
        if (length > 0 && readsHeader(events, i, event.key().slice(0, length))) {
          add(event.key().slice(0, length));
        }
      } else if (thorough && event.commit() != null) {
        search(ApplicationKeys.of(event, event.commit()));
      }
    }
  }

  /** The length of P if the range is all of P + (5), in either of its forms, and otherwise 0. */
  private static int storeOfIndexStates(Bytes begin, Bytes end) {
    int last = begin.length() - 1;
    if (last < 2 || end.length() != begin.length()) {
      return 0;
    }
    boolean tupleRange = begin.at(last) == 0 && end.at(last) == 0xff;
    int at = tupleRange ? last - 2 : last - 1;
    return begin.at(at) == ONE_BYTE_INTEGER
            && begin.at(at + 1) == INDEX_STATE
            && (tupleRange || end.at(last) == INDEX_STATE + 1)
            && begin.shared(end) == last
        ? at
        : 0;
  }

  /** The two reads are sent together, so they end at about the same time. */
  private static boolean readsHeader(List<Event> events, int near, Bytes prefix) {
    for (Event event : events.subList(Math.max(0, near - 16), Math.min(events.size(), near + 16))) {
      int length = prefix.length();
      if (event.key().length() == length + 1
          && event.end().length() == length + 1
          && event.key().at(length) == 0
          && event.end().at(length) == 0xff
          && event.key().startsWith(prefix)
          && event.end().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private void search(Commit commit) {
    for (Range read : commit.reads().subList(0, Math.min(commit.reads().size(), 64))) {
      Bytes key = read.begin();
      for (int at = 1; read.single() && at + 3 < key.length(); at++) {
        if (key.at(at) == ONE_BYTE_INTEGER
            && key.at(at + 1) == INDEX_STATE
            && key.at(at + 2) == Tuples.STRING
            && of(key) == null
            && writesIndex(commit, key, at)) {
          add(key.slice(0, at));
        }
      }
    }
  }

  private static boolean writesIndex(Commit commit, Bytes state, int length) {
    Bytes name = state.from(length + 2);
    return commit.mutations().stream()
        .limit(1000)
        .map(mutation -> mutation.key())
        .anyMatch(
            key ->
                key.shared(state) == length + 1
                    && key.length() > length + 1
                    && key.at(length + 1) == INDEX
                    && key.hasAt(length + 2, name));
  }
}
