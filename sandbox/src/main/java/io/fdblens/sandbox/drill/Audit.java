package io.fdblens.sandbox.drill;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Compares what ClickHouse has with what the {@link BufferObserver} saw. Times are Unix seconds.
 *
 * @param seen when each attempt that reached the buffer began
 * @param rates the sample rate from each moment at which it changed
 */
record Audit(
    Map<String, Double> seen,
    NavigableMap<Double, Double> rates,
    Map<String, Stored> stored,
    List<Gap> gaps) {
  record Stored(long copies, double rate) {}

  record Gap(double from, double to, String reason, long estimate) {
    boolean covers(double time) {
      return from <= time && time <= to;
    }
  }

  // A client's flush interval, and the ingester's poll.
  private static final double WIDEST_MARGIN = 12;
  // Clients hear of a new rate a moment after it is written.
  private static final double RATE_MARGIN = 5;

  /** A line for the totals, and one for each gap. */
  List<String> figures() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%,d attempts reached the buffer: %,d are stored and %,d were lost."
            .formatted(seen.size(), seen.size() - lost().size(), lost().size()));
    gaps.forEach(gap -> lines.add(describe(gap)));
    return lines;
  }

  /** A line for each way in which the history is wrong. */
  List<String> faults() {
    List<String> faults = new ArrayList<>();
    count(
        faults, "are stored more than once", Maps.filterValues(stored, s -> s.copies > 1).keySet());
    count(
        faults, "are stored but were never seen", Sets.difference(stored.keySet(), seen.keySet()));
    count(
        faults,
        "were lost outside every gap",
        Maps.filterValues(lost(), at -> gaps.stream().noneMatch(gap -> gap.covers(at))).keySet());
    count(faults, "have the wrong rate", Sets.filter(stored.keySet(), this::hasWrongRate));
    gaps.stream().filter(this::isTooWide).forEach(gap -> faults.add("Too wide: " + describe(gap)));
    return faults;
  }

  Map<String, Double> lost() {
    return Maps.filterKeys(seen, id -> !stored.containsKey(id));
  }

  private boolean hasWrongRate(String id) {
    Double start = seen.get(id);
    return start != null
        && rates.subMap(start - RATE_MARGIN, start + RATE_MARGIN).isEmpty()
        && requireNonNull(rates.floorEntry(start)).getValue()
            != requireNonNull(stored.get(id)).rate;
  }

  /** Nobody can tell what a replaced cluster held, so its gap may cover no known loss. */
  private boolean isTooWide(Gap gap) {
    DoubleSummaryStatistics loss = loss(gap);
    return !gap.reason.equals("replaced")
        && (loss.getCount() == 0
            || Math.max(loss.getMin() - gap.from, gap.to - loss.getMax()) > WIDEST_MARGIN);
  }

  private String describe(Gap gap) {
    DoubleSummaryStatistics loss = loss(gap);
    String line =
        "A %s gap of %.1f s estimates %,d records and covers %,d lost"
            .formatted(gap.reason, gap.to - gap.from, gap.estimate, loss.getCount());
    return loss.getCount() == 0
        ? line + "."
        : "%s, with margins of %.1f s and %.1f s."
            .formatted(line, loss.getMin() - gap.from, gap.to - loss.getMax());
  }

  private DoubleSummaryStatistics loss(Gap gap) {
    return lost().values().stream().mapToDouble(at -> at).filter(gap::covers).summaryStatistics();
  }

  private void count(List<String> faults, String what, Collection<String> ids) {
    if (!ids.isEmpty()) {
      faults.add("%,d attempts %s, such as %s.".formatted(ids.size(), what, ids.iterator().next()));
    }
  }
}
