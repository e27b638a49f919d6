package io.fdblens.ingester.pattern;

import java.util.List;

/**
 * Tells a hot id from a name. By traffic alone, alice would be a name if /inbox/alice/17 had most
 * of it. She is an id if many other keys, such as /inbox/bob/4, have a rare word in her position
 * and go on in the same way.
 */
final class HotIds {
  /** Three or more busy values are more likely tables with stray keys beside them. */
  private static final int MAX_HOT = 2;

  /** Fewer values that are seen only once could be a few quiet tables. */
  private static final int MIN_SEEN_ONCE = 12;

  /** The peers need one in this many of the attempts. With less they are taken for stray keys. */
  private static final int SMALLEST_SHARE = 10;

  private HotIds() {}

  /** The busy values that are ids. The values are those of one position, the busiest first. */
  static List<PartValue> among(List<PartValue> values, KeyReader reader) {
    List<PartValue> busy = PartValue.outstanding(values);
    if (busy.isEmpty() || busy.size() > MAX_HOT) {
      return List.of();
    }
    List<PartValue> quiet = values.subList(busy.size(), values.size());
    return busy.stream()
        .filter(value -> isOneValue(value) && !EnglishHints.isTable(value.token))
        .filter(value -> hasPeers(value, quiet, reader))
        .toList();
  }

  /** A stem, such as user_ in user_17, may stand for many values. */
  private static boolean isOneValue(PartValue value) {
    Token name = value.samples.get(0).name;
    return SampleCounts.nearlyAll(value.samples, sample -> sample.name.equals(name));
  }

  /** Whether many rare values, as an id has, go on in the same way as the hot one. */
  private static boolean hasPeers(PartValue hot, List<PartValue> quiet, KeyReader reader) {
    int layout = hot.samples.get(0).layout(reader);
    List<PartValue> peers =
        quiet.stream().filter(value -> value.samples.get(0).layout(reader) == layout).toList();
    int attempts = PartValue.attempts(peers);
    int seenOnce = peers.size() - PartValue.seen(peers, 2);
    boolean fromLargeSet =
        peers.size() > PlaceRules.MAX_TABLES_IN_GROUP
            || (seenOnce >= MIN_SEEN_ONCE && 2 * seenOnce > attempts);
    return fromLargeSet && SMALLEST_SHARE * attempts >= attempts + hot.attempts;
  }
}
