package io.fdblens.ingester.pattern;

import io.fdblens.ingester.source.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Counts over samples, each at its next part. */
final class Samples {
  private Samples() {}

  static int count(List<Sample> samples, Predicate<Sample> test) {
    int count = 0;
    for (Sample sample : samples) {
      count += test.test(sample) ? 1 : 0;
    }
    return count;
  }

  /** Nine in ten, which leaves room for strays. */
  static boolean nearlyAll(List<Sample> samples, Predicate<Sample> test) {
    return !samples.isEmpty() && 10 * count(samples, test) >= 9 * samples.size();
  }

  static boolean nearlyAllHave(List<Sample> samples, int offset, int value) {
    return nearlyAll(samples, sample -> sample.left() > offset && sample.byteAt(offset) == value);
  }

  /** One for each key, so that a hot key counts once. */
  static List<Sample> distinct(List<Sample> samples) {
    return samples.stream().filter(sample -> sample.distinct).toList();
  }

  /** One for each value of their next bytes, however many of those they have. */
  static List<Sample> onePerStart(List<Sample> samples, int width) {
    Set<Bytes> seen = new HashSet<>();
    return samples.stream()
        .filter(sample -> seen.add(sample.ahead(Math.min(width, sample.left()))))
        .toList();
  }

  /** By their next bytes. */
  static List<Value> byValue(List<Sample> samples, int width) {
    return Value.of(
        samples.stream().filter(sample -> sample.left() >= width).toList(),
        sample -> Token.tag(sample.ahead(width)));
  }
}
