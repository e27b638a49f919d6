package io.fdblens.ingester.label;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the label of a whole attempt: the prefix that it touched most often, and within that the
 * label. Bytes break ties.
 */
final class DominantLabel {
  private static final long ONE_TOUCH = 1L << 32;

  private final List<Label> touched = new ArrayList<>();
  private final IntArrayList sizes = new IntArrayList();

  /** A prefix's running total. */
  static final class Score {
    private final String prefix;
    private long total;

    Score(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Score score && prefix.equals(score.prefix);
    }

    @Override
    public int hashCode() {
      return prefix.hashCode();
    }
  }

  void count(Label label, int bytes) {
    touched.add(label);
    sizes.add(bytes);
  }

  /** Returns the winner's id, or {@link Label#NONE}, and starts again. */
  int finish() {
    int winner = touched.isEmpty() ? Label.NONE : touched.size() == 1 ? touched.get(0).id : most();
    touched.clear();
    sizes.clear();
    return winner;
  }

  private int most() {
    for (int i = 0; i < touched.size(); i++) {
      touched.get(i).score += ONE_TOUCH + sizes.getInt(i);
      touched.get(i).prefixScore.total += ONE_TOUCH + sizes.getInt(i);
    }
    Label best = touched.get(0);
    for (int i = 1; i < touched.size(); i++) {
      Label label = touched.get(i);
      long lead = label.prefixScore.total - best.prefixScore.total;
      if (lead > 0 || (lead == 0 && label.score > best.score)) {
        best = label;
      }
    }
    for (int i = 0; i < touched.size(); i++) {
      touched.get(i).score = 0;
      touched.get(i).prefixScore.total = 0;
    }
    return best.id;
  }
}
