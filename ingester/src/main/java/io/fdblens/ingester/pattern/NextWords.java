package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.KeyReader.Look;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The words that come right after the values of a position. In /acme/users/17 and /globex/users/4,
 * the word "users" follows both acme and globex, and so is shared.
 */
final class NextWords {
  /** More shared words than this are ids themselves. */
  private static final int MAX_SHARED = 64;

  /** A word is shared if it follows half of the values, or this many. */
  private static final int ENOUGH_VALUES = 16;

  private final Map<KeySample, Token> words = new HashMap<>();
  private final Set<Token> shared;
  private int continued;

  NextWords(List<PartValue> values, KeyReader reader) {
    Map<Token, Integer> valuesBefore = new LinkedHashMap<>();
    int followed = 0;
    for (PartValue value : values) {
      Set<Token> ofValue = new LinkedHashSet<>();
      for (KeySample sample : value.samples) {
        Token word = wordAfter(sample, reader);
        if (word != null) {
          words.put(sample, word);
          ofValue.add(word);
          continued += reader.endsAt(reader.next) ? 0 : 1;
        }
      }
      ofValue.forEach(word -> valuesBefore.merge(word, 1, Integer::sum));
      followed += ofValue.isEmpty() ? 0 : 1;
    }
    int needed = Math.max(PartValue.RECURS, Math.min((followed + 1) / 2, ENOUGH_VALUES));
    valuesBefore.values().removeIf(count -> count < needed);
    shared = valuesBefore.size() > MAX_SHARED ? Set.of() : valuesBefore.keySet();
  }

  /** Whether each value has words of its own after it, as each table has its own indexes. */
  static boolean differ(List<PartValue> values, KeyReader reader) {
    return PartValue.decideLayout(
        values,
        sample -> {
          Token word = wordAfter(sample, reader);
          return word == null ? 0 : word.hashCode();
        });
  }

  Set<Token> shared() {
    return shared;
  }

  /**
   * Whether most keys go on after the word, as in /acme/users/17. If not, it is a field: /17/email.
   */
  boolean areTables() {
    return 2 * continued > words.size();
  }

  boolean areShared(PartValue value) {
    return mostly(value, shared::contains);
  }

  /** Whether most of the value's keys go on with a word that passes the test. */
  boolean mostly(PartValue value, Predicate<Token> test) {
    int passed = 0;
    for (KeySample sample : value.samples) {
      Token word = words.get(sample);
      passed += word != null && test.test(word) ? 1 : 0;
    }
    return 2 * passed > value.samples.size();
  }

  private static @Nullable Token wordAfter(KeySample sample, KeyReader reader) {
    sample.start(reader);
    if (reader.endsAt(sample.next)) {
      return null;
    }
    reader.read(sample.next, sample.name.kind().inTuple());
    return reader.look == Look.WORD && reader.name().chosen() ? reader.name() : null;
  }
}
