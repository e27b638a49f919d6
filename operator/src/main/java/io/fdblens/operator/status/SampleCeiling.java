package io.fdblens.operator.status;

import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.LoweredRate;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the rate under {@code spec.maxSamplesPerSecond}. It uses the estimate of all traffic,
 * which does not depend on the rate, so the rate cannot oscillate. It changes the rate seldom:
 * FoundationDB remembers only three changes, and an ingester that has missed more cannot tell what
 * rate its records were sampled at.
 */
public final class SampleCeiling {
  /** A new rate is chosen to use at most this much of the ceiling. */
  private static final double TARGET = 0.9;

  /** The records that show whether a step was enough arrive within this time. */
  private static final Duration BETWEEN_STEPS = Duration.ofSeconds(30);

  private static final int MOST_HALVINGS = 24;

  private SampleCeiling() {}

  /**
   * Returns null for the spec's own rate.
   *
   * @param traffic null if it is not known, and then the last choice stands
   * @param edited whether the spec has changed since the last choice
   */
  public static @Nullable LoweredRate choose(
      Spec spec,
      @Nullable LoweredRate last,
      @Nullable PeakTraffic traffic,
      boolean edited,
      Instant now) {
    Double full = spec.sampleRate();
    Integer ceiling = spec.maxSamplesPerSecond();
    if (full == null || ceiling == null) {
      return null;
    }
    LoweredRate held = last != null && last.sampleRate() < full ? last : null;
    if (traffic == null) {
      return held;
    }
    double rate = held == null ? full : held.sampleRate();
    boolean over = traffic.peak() * rate > ceiling;
    if (held != null && !edited && now.isBefore(Instant.parse(held.since()).plus(BETWEEN_STEPS))) {
      return held;
    }
    // A surge may have only just begun, so a new rate is chosen for the 10 s peak. The rate
    // cannot rise again until that peak is three minutes old.
    double attempts = traffic.briefPeak();
    double next = full;
    for (int i = 0; i < MOST_HALVINGS && attempts * next > TARGET * ceiling; i++) {
      next /= 2;
    }
    if (over ? next >= rate : next <= rate) {
      return held;
    }
    return next == full
        ? null
        : new LoweredRate(
            next, Math.round(attempts), now.truncatedTo(ChronoUnit.SECONDS).toString());
  }
}
