package io.fdblens.ingester.pattern;

import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Finds the text that ids start with, such as "session" in sessionXyz and sessionAbc. */
final class StemSearch {
  private static final int SHORTEST = 3;
  private static final int MIN_WORDS = 8;

  /** How many different bytes must follow a stem, for what follows to be an id. */
  private static final int MIN_BRANCHES = 6;

  private StemSearch() {}

  static List<Bytes> of(Collection<Bytes> words) {
    List<Bytes> stems = new ArrayList<>();
    find(words.stream().sorted().toList(), 0, 0, stems);
    return stems;
  }

  /**
   * Searches sorted words that share their first {@code shared} bytes, as if they were a node of a
   * trie.
   *
   * @param siblings how many words share one byte less. In random text that is many times more,
   *     whereas the last byte of a real stem follows from those before it
   */
  private static void find(List<Bytes> words, int shared, int siblings, List<Bytes> stems) {
    List<List<Bytes>> branches = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= words.size(); i++) {
      if (i == words.size() || words.get(i).shared(words.get(start)) <= shared) {
        branches.add(words.subList(start, i));
        start = i;
      }
    }
    int before = stems.size();
    int numbered = 0;
    for (List<Bytes> branch : branches) {
      int next = branch.get(0).length() > shared ? branch.get(0).at(shared) : 0;
      numbered += KeyReader.isDigit(next) ? branch.size() : 0;
      if (branch.size() >= MIN_WORDS
          && shared < KeyReader.MAX_NAME
          && KeyReader.isPrintable(next)
          && !KeyReader.isDigit(next)) {
        find(branch, shared + 1, words.size(), stems);
      }
    }
    boolean idsFollow = branches.size() >= MIN_BRANCHES || numbered == words.size();
    // If most branches hold longer stems, such as app_users_ and app_orders_, those are the stems.
    boolean longest = 2 * (stems.size() - before) < branches.size();
    if (shared >= SHORTEST && idsFollow && longest && 2 * words.size() > siblings) {
      stems.add(words.get(0).slice(0, shared));
    }
  }
}
