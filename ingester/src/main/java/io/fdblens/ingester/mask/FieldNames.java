package io.fdblens.ingester.mask;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/**
 * Finds the words after a masked id that name fields, such as "profile" in /users/17/profile, so
 * that they can stay readable. A word is a field name if it follows many different ids, in a
 * position that has few values and seldom a new one. Words are held only as keyed hashes.
 */
final class FieldNames {
  private static final int LEAST_IDS = 20;
  private static final int MOST_VALUES = 32;
  private static final int MOST_NAMES = 256;
  private static final int MOST_POSITIONS = 1000;
  private static final int MOST_WORDS_THAT_ARE_IDS = 10_000;

  /** A value that has followed fewer ids than this may itself be an id. */
  private static final int RARE = 3;

  private final LongSet known;
  private final LongSet wordsThatAreIds = new LongOpenHashSet();
  private final Long2ObjectMap<PositionCounts> positions = new Long2ObjectOpenHashMap<>();

  private static final class PositionCounts {
    /** For each value, the first ids that it followed. */
    final Long2ObjectMap<LongSet> values = new Long2ObjectOpenHashMap<>();

    /** For each value that is a word, its hash without the position. */
    final Long2LongMap words = new Long2LongOpenHashMap();
  }

  FieldNames(List<Long> known) {
    this.known = new LongLinkedOpenHashSet(known);
  }

  /** Whether a value is a field name. It is given as a hash of the value and its position. */
  boolean contains(long value) {
    return known.contains(value);
  }

  List<Long> all() {
    return List.copyOf(known);
  }

  /**
   * Notes a word that is an id somewhere, as alice is in /users/alice. It is then never a field
   * name, not even in /users/17/alice.
   */
  void countId(long word) {
    if (wordsThatAreIds.size() < MOST_WORDS_THAT_ARE_IDS) {
      wordsThatAreIds.add(word);
    }
  }

  /**
   * Counts a value that follows an id.
   *
   * @param word the value's hash without the position, or 0 if it is no word
   */
  void count(long position, long value, long word, long id) {
    if (positions.size() >= MOST_POSITIONS && !positions.containsKey(position)) {
      return;
    }
    PositionCounts at = positions.computeIfAbsent(position, unused -> new PositionCounts());
    if (at.values.size() > MOST_VALUES) {
      return;
    }
    LongSet ids = at.values.computeIfAbsent(value, unused -> new LongOpenHashSet());
    if (ids.size() < LEAST_IDS && ids.add(id) && word != 0) {
      at.words.put(value, word);
    }
  }

  /**
   * Makes field names of the words that now qualify, and returns whether there were any. A field
   * name stays one.
   */
  boolean decide() {
    int before = known.size();
    for (PositionCounts at : positions.values()) {
      long rare = at.values.values().stream().filter(ids -> ids.size() < RARE).count();
      long common = at.values.values().stream().filter(ids -> ids.size() == LEAST_IDS).count();
      boolean holdsIds = at.words.values().longStream().anyMatch(wordsThatAreIds::contains);
      if (at.values.size() <= MOST_VALUES && rare <= common && !holdsIds) {
        for (long word : at.words.keySet()) {
          if (at.values.get(word).size() == LEAST_IDS && known.size() < MOST_NAMES) {
            known.add(word);
          }
        }
      }
    }
    return known.size() > before;
  }
}
