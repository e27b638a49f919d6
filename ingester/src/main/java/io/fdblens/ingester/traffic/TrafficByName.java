package io.fdblens.ingester.traffic;

import com.google.common.base.Ascii;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.fdblens.ingester.label.StoredName;
import io.fdblens.ingester.traffic.Estimates.Total;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The estimates since this process started, for a bounded set of transaction names. A name gets
 * estimates of its own once it has shown some traffic and there is room, and loses them when it has
 * been idle for an hour. Other names count under one.
 */
public final class TrafficByName {
  public static final int MAX_NAMES = 30;

  static final String NO_NAME = "(none)";
  static final String OTHER = "(other)";

  /**
   * A name with fewer samples may be a request's unique identifier, whose id the labeler has not
   * recognised yet.
   */
  private static final int FEWEST_SAMPLES = 20;

  private static final Duration IDLE = Duration.ofHours(1);
  private static final int MAX_NAME_LENGTH = 100;

  /** How many names are remembered. The labeler has fewer than this in use. */
  private static final int REMEMBERED = 5000;

  private final Cache<Integer, String> textOfId = cache();
  private final Cache<String, Double> samplesSoFar = cache();
  private final Map<String, Instant> lastSeen = new HashMap<>();
  private final Map<String, Estimates> estimates = new HashMap<>();

  private static <K, V> Cache<K, V> cache() {
    return CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(REMEMBERED).build();
  }

  /**
   * Adds a batch that has been stored.
   *
   * @param names the names that the batch stores. A name is stored by the first batch of this
   *     process that uses it
   */
  public synchronized void add(
      Map<Integer, Estimates> byNameId, List<StoredName> names, Instant now) {
    for (StoredName name : names) {
      if (name.kind().equals(StoredName.TRANSACTION)) {
        textOfId.put(name.id(), Ascii.truncate(name.name(), MAX_NAME_LENGTH, "..."));
      }
    }
    lastSeen.values().removeIf(seen -> seen.plus(IDLE).isBefore(now));
    estimates.keySet().removeIf(name -> !lastSeen.containsKey(name) && !isBuiltIn(name));
    byNameId.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue().get(Total.SAMPLES)))
        .forEach(
            entry ->
                estimates
                    .computeIfAbsent(
                        nameOf(entry.getKey(), entry.getValue(), now), n -> new Estimates())
                    .add(entry.getValue()));
  }

  private String nameOf(int id, Estimates ofBatch, Instant now) {
    String text = id == 0 ? NO_NAME : textOfId.asMap().getOrDefault(id, OTHER);
    if (isBuiltIn(text)) {
      return text;
    }
    double samples = samplesSoFar.asMap().merge(text, ofBatch.get(Total.SAMPLES), Double::sum);
    if (lastSeen.containsKey(text) || (samples >= FEWEST_SAMPLES && lastSeen.size() < MAX_NAMES)) {
      lastSeen.put(text, now);
      return text;
    }
    return OTHER;
  }

  private static boolean isBuiltIn(String name) {
    return name.equals(NO_NAME) || name.equals(OTHER);
  }

  /** A copy, in order of name. */
  public synchronized Map<String, Estimates> snapshot() {
    Map<String, Estimates> copy = new TreeMap<>();
    estimates.forEach((name, sums) -> copy.computeIfAbsent(name, n -> new Estimates()).add(sums));
    return copy;
  }
}
