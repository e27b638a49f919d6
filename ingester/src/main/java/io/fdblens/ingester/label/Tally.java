package io.fdblens.ingester.label;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the prefix that an attempt touched most, and within it the label. Bytes break ties. */
final class Tally {
  private static final long ONE_TOUCH = 1L << 32;

  private final List<Label> touched = new ArrayList<>();
  private long[] byLabel = new long[0];
  private long[] byPrefix = new long[0];

  void count(Label label, int bytes) {
    if (label.id() >= byLabel.length) {
      byLabel = Arrays.copyOf(byLabel, 2 * label.id());
      byPrefix = Arrays.copyOf(byPrefix, 2 * label.id());
    }
    if (byLabel[label.id()] == 0) {
      touched.add(label);
    }
    byLabel[label.id()] += ONE_TOUCH + bytes;
    byPrefix[label.firstOfPrefix] += ONE_TOUCH + bytes;
  }

  /** Returns the winner's id, or {@link Label#NONE}, and starts again. */
  int finish() {
    Label best = null;
    for (Label label : touched) {
      long lead = best == null ? 1 : byPrefix[label.firstOfPrefix] - byPrefix[best.firstOfPrefix];
      if (best == null || lead > 0 || (lead == 0 && byLabel[label.id()] > byLabel[best.id()])) {
        best = label;
      }
    }
    for (Label label : touched) {
      byLabel[label.id()] = 0;
      byPrefix[label.firstOfPrefix] = 0;
    }
    touched.clear();
    return best == null ? Label.NONE : best.id();
  }
}
