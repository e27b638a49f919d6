package io.fdblens.ingester.label;

import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.pattern.KeySample;
import io.fdblens.ingester.pattern.PatternLearner;
import io.fdblens.ingester.pattern.PatternLearner.Novelty;
import io.fdblens.ingester.source.Bytes;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the learner runs a round, and picks its samples from attempts before they are
 * labelled. A round costs as much as labelling many thousands of keys, so rounds back off
 * exponentially while they change nothing. In between, a few attempts of each page are probed, and
 * traffic that looks new brings a round at once.
 */
final class LearningSchedule {
  static final int PROBED_ATTEMPTS = 48;
  private static final int KEYS_IN_ROUND = 8000;
  private static final int KEYS_OF_ATTEMPT = 48;
  private static final int FIRST_PAUSE = 500;
  private static final int LONGEST_PAUSE = 2_000_000;

  /** The longest that new traffic waits for a round. */
  private static final int MAX_SECONDS = 20;

  private final KeyLabeler keys;
  private final TransactionNames names;
  private final PatternLearner learner;
  private final InstantSource clock;
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<Bytes> debugIds = new ArrayList<>();

  /**
   * Samples are picked at random, since taking every nth attempt could miss kinds that come in a
   * fixed rotation.
   */
  private final SplittableRandom random = new SplittableRandom(1);

  private int serial;

  /** In attempts. */
  private long pause;

  private long sinceRound;
  private long roundAt;
  private double roundAtClientTime;
  private boolean roundIsDue;

  LearningSchedule(
      KeyLabeler keys, TransactionNames names, PatternLearner learner, InstantSource clock) {
    this.keys = keys;
    this.names = names;
    this.learner = learner;
    this.clock = clock;
  }

  void add(Attempt attempt, Bytes debugId) {
    attempts.add(attempt);
    debugIds.add(debugId);
    keys.stores.search(attempt, false);
  }

  /** Probes a page whose attempts the function adds by their index. */
  boolean needsRound(int pageSize, IntConsumer addAttempt) {
    for (int i = 0; i < PROBED_ATTEMPTS; i++) {
      addAttempt.accept(pick(i, PROBED_ATTEMPTS, pageSize));
    }
    try {
      roundIsDue = attempts.isEmpty() || isDue(samples(PROBED_ATTEMPTS), pageSize);
      sinceRound += roundIsDue ? 0 : pageSize;
      return roundIsDue;
    } finally {
      clear();
    }
  }

  void learn() {
    keys.stores.publish();
    try {
      if (!attempts.isEmpty()) {
        learnIfDue();
      }
    } finally {
      clear();
    }
  }

  private void clear() {
    attempts.clear();
    debugIds.clear();
  }

  private void learnIfDue() {
    List<KeySample> probes = samples(PROBED_ATTEMPTS);
    roundIsDue |= isDue(probes, attempts.size());
    sinceRound += attempts.size();
    if (roundIsDue) {
      roundIsDue = false;
      int probed = Math.min(PROBED_ATTEMPTS, attempts.size());
      boolean changed =
          learner.learn(samples(KEYS_IN_ROUND * probed / Math.max(probed, probes.size())));
      pause = changed ? 0 : Math.min(Math.max(FIRST_PAUSE, 8 * sinceRound), LONGEST_PAUSE);
      sinceRound = 0;
      roundAt = clock.instant().getEpochSecond();
      roundAtClientTime = clientTime();
    }
  }

  private boolean isDue(List<KeySample> probes, int newAttempts) {
    Novelty novelty = learner.compare(probes);
    return novelty == Novelty.NEW
        || sinceRound + newAttempts >= pause
        || Math.abs(clock.instant().getEpochSecond() - roundAt) >= MAX_SECONDS
        || (novelty == Novelty.DOUBTFUL
            && Math.abs(clientTime() - roundAtClientTime) >= MAX_SECONDS);
  }

  private double clientTime() {
    return attempts.get(attempts.size() - 1).start();
  }

  /**
   * Stratified sampling: the keys of one attempt from each of so many equal stretches of the page.
   */
  private List<KeySample> samples(int wanted) {
    int count = Math.min(wanted, attempts.size());
    int[] chosen = new int[count];
    for (int i = 0; i < count; i++) {
      chosen[i] = pick(i, count, attempts.size());
      keys.stores.search(attempts.get(chosen[i]), true);
    }
    keys.stores.publish();
    List<KeySample> samples = new ArrayList<>();
    for (int index : chosen) {
      serial++;
      if (!debugIds.get(index).isEmpty()) {
        samples.add(names.sample(debugIds.get(index), serial));
      }
      addKeys(attempts.get(index), samples);
    }
    return samples;
  }

  private int pick(int stretch, int stretches, int size) {
    return random.nextInt(
        (int) ((long) stretch * size / stretches), (int) ((stretch + 1L) * size / stretches));
  }

  private void addKeys(Attempt attempt, List<KeySample> samples) {
    List<Range> accessed = new ArrayList<>();
    @Nullable Bytes tenant = null;
    for (Event event : attempt.events()) {
      tenant = event.tenant() == null ? tenant : event.tenant();
      if (event.commit() != null) {
        Commit commit = ApplicationKeys.of(event, event.commit());
        for (Mutation mutation : commit.mutations()) {
          accessed.add(new Range(mutation.key(), mutation.end()));
        }
        accessed.addAll(commit.mutations().isEmpty() ? commit.writes() : List.of());
      } else if (event.type().reads()) {
        accessed.add(new Range(event.key(), event.end()));
      }
    }
    keys.enter(tenant);
    int count = Math.min(KEYS_OF_ATTEMPT, accessed.size());
    for (int i = 0; i < count; i++) {
      Range range = accessed.get(pick(i, count, accessed.size()));
      KeySample sample =
          keys.sample(
              range.begin(), range.end(), serial, tenant == null ? 0 : tenant.hashCode() | 1 << 31);
      if (sample != null) {
        samples.add(sample);
      }
    }
  }
}
