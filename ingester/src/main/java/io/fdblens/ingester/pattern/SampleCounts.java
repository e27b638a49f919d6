package io.fdblens.ingester.pattern;

import io.fdblens.ingester.source.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Counts and groups samples by the bytes at their current part. */
final class SampleCounts {
  private SampleCounts() {}

  static int count(List<KeySample> samples, Predicate<KeySample> test) {
    int count = 0;
    for (KeySample sample : samples) {
      count += test.test(sample) ? 1 : 0;
    }
    return count;
  }

  /** Nine in ten, which leaves room for strays. */
  static boolean nearlyAll(List<KeySample> samples, Predicate<KeySample> test) {
    return !samples.isEmpty() && 10 * count(samples, test) >= 9 * samples.size();
  }

  static boolean nearlyAllHave(List<KeySample> samples, int offset, int value) {
    return nearlyAll(samples, sample -> sample.left() > offset && sample.byteAt(offset) == value);
  }

  /** One for each key, so that a hot key counts once. */
  static List<KeySample> distinct(List<KeySample> samples) {
    return samples.stream().filter(sample -> sample.distinct).toList();
  }

  /** One sample for each value of the next {@code width} bytes, so that a hot id counts once. */
  static List<KeySample> onePerStart(List<KeySample> samples, int width) {
    Set<Bytes> seen = new HashSet<>();
    return samples.stream()
        .filter(sample -> seen.add(sample.ahead(Math.min(width, sample.left()))))
        .toList();
  }

  /** Groups the samples by their next {@code width} bytes. Shorter ones are left out. */
  static List<PartValue> byValue(List<KeySample> samples, int width) {
    return PartValue.of(
        samples.stream().filter(sample -> sample.left() >= width).toList(),
        sample -> Token.tag(sample.ahead(width)));
  }
}
