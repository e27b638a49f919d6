package io.fdblens.ingester.pattern;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * One value of a part, such as alice in /users/alice, with the samples that have it. The static
 * methods are the statistics that tell names from ids. They take values sorted busiest first.
 */
final class PartValue {
  /** A position with more values than this that recur holds ids. */
  static final int MAX_NAMES = 256;

  /** A value that this many attempts used is not a stray one. */
  static final int RECURS = 3;

  /**
   * A name that this many attempts used is settled: stray keys can no longer turn it into an id.
   */
  static final int BUSY = 8;

  /** To stand out, a value must be this many times as busy as the next one. */
  private static final int GAP = 5;

  final Token token;
  final List<KeySample> samples = new ArrayList<>(2);

  /** How many attempts used it. */
  int attempts;

  /** How many distinct keys have it. */
  int keys;

  private PartValue(Token token) {
    this.token = token;
  }

  /** Groups samples by value, busiest first. The samples of one attempt must be adjacent. */
  static List<PartValue> of(List<KeySample> samples, Function<KeySample, Token> valueOf) {
    Map<Token, PartValue> values = new LinkedHashMap<>();
    for (KeySample sample : samples) {
      PartValue value = values.computeIfAbsent(valueOf.apply(sample), PartValue::new);
      boolean again =
          value.attempts > 0
              && value.samples.get(value.samples.size() - 1).attempt == sample.attempt;
      value.attempts += again ? 0 : 1;
      value.keys += sample.distinct ? 1 : 0;
      value.samples.add(sample);
    }
    List<PartValue> sorted = new ArrayList<>(values.values());
    sorted.sort(Comparator.comparingInt(value -> -value.attempts));
    return sorted;
  }

  static List<Token> tokens(List<PartValue> values) {
    return values.stream().map(value -> value.token).toList();
  }

  static List<PartValue> recurring(List<PartValue> values) {
    return values.subList(0, seen(values, RECURS));
  }

  /** Whether some of the values have nine tenths of the traffic of all. */
  static boolean carry(List<PartValue> some, List<PartValue> all) {
    return !some.isEmpty() && 10 * attempts(some) >= 9 * attempts(all);
  }

  int firstByte() {
    return token.text().at(0);
  }

  boolean recurs() {
    return attempts >= RECURS;
  }

  boolean isWord() {
    return samples.get(0).look == KeyReader.Look.WORD;
  }

  /** Whether any key goes on after it. */
  boolean isFollowed(KeyReader reader) {
    for (KeySample sample : samples) {
      sample.start(reader);
      if (!reader.endsAt(sample.next)) {
        return true;
      }
    }
    return false;
  }

  static int attempts(Collection<PartValue> values) {
    int sum = 0;
    for (PartValue value : values) {
      sum += value.attempts;
    }
    return sum;
  }

  /** How many of the values, which are sorted, were in at least this many attempts. */
  static int seen(List<PartValue> values, int times) {
    int count = 0;
    while (count < values.size() && values.get(count).attempts >= times) {
      count++;
    }
    return count;
  }

  static boolean tooMany(List<PartValue> values) {
    return seen(values, 2) > MAX_NAMES;
  }

  /**
   * Whether the values are drawn from a large set. The share of those seen once is the chance that
   * the next is new (the Good-Turing estimate).
   */
  private static boolean open(List<PartValue> values, KeyLevel level) {
    double seenOnce = (double) (values.size() - seen(values, 2)) / attempts(values);
    double most =
        values.size() <= KeyWalk.MAX_UNSETTLED ? 0.33 : level == KeyLevel.IN_TABLE ? 0.05 : 0.15;
    return tooMany(values) || seenOnce > most;
  }

  /**
   * The busiest values, down to the last wide gap in traffic. Ids with a smooth skew have no such
   * gap, so none of them stands out. {@link HotIds} deals with those that do.
   */
  static List<PartValue> outstanding(List<PartValue> values) {
    for (int size = Math.min(seen(values, BUSY), MAX_NAMES); size > 0; size--) {
      if (size == values.size()
          || values.get(size - 1).attempts >= GAP * values.get(size).attempts) {
        return values.subList(0, size);
      }
    }
    return List.of();
  }

  /**
   * The values that are busy enough to be names. In a small, closed set that is all that recur. In
   * an open one, only those that stand out, or at the start of a key have 1% of the traffic.
   */
  static List<PartValue> carryingTraffic(List<PartValue> values, KeyLevel level) {
    if (!open(values, level)) {
      return recurring(values);
    }
    int withOnePercent =
        level == KeyLevel.FIRST ? seen(values, Math.max(BUSY, attempts(values) / 100)) : 0;
    return values.subList(0, Math.max(withOnePercent, outstanding(values).size()));
  }

  /**
   * Whether the value tells how the key goes on, as the number of a table does and that of a user
   * does not. It compares the chance that two keys with one value have the same layout with that
   * chance for two keys with different values (Simpson's index).
   */
  static boolean decideLayout(List<PartValue> values, ToIntFunction<KeySample> layoutOf) {
    Map<Integer, Double> pooled = new LinkedHashMap<>();
    double within = 0;
    double squares = 0;
    int counted = 0;
    for (PartValue value : values) {
      Int2IntOpenHashMap layouts = new Int2IntOpenHashMap();
      int keys = 0;
      for (KeySample sample : value.samples) {
        if (sample.distinct && !sample.isBound() && keys < 64) {
          layouts.addTo(layoutOf.applyAsInt(sample), 1);
          keys++;
        }
      }
      if (keys >= RECURS) {
        counted++;
        for (var layout : layouts.int2IntEntrySet()) {
          double share = (double) layout.getIntValue() / keys;
          within += share * (layout.getIntValue() - 1) / (keys - 1);
          squares += share * share;
          pooled.merge(layout.getIntKey(), share, Double::sum);
        }
      }
    }
    if (counted < 2) {
      return false;
    }
    double between = pooled.values().stream().mapToDouble(sum -> sum * sum).sum() - squares;
    return within / counted - between / (counted * (counted - 1.0)) > 0.25;
  }
}
