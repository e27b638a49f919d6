package io.fdblens.ingester.run;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.VersionClock;
import java.util.OptionalDouble;

/** Turns versions into times, and corrects the times of clients whose clocks are far off. */
final class Timestamps {
  private static final double TOLERATED_SKEW_SECONDS = 3600;

  /** No attempt begins after its flush, so a clock that is ahead is certain to be wrong. */
  private static final double TOLERATED_LEAD_SECONDS = 30;

  private static final long LONGEST_WAIT = 600 * VERSIONS_PER_SECOND;

  private final VersionClock clock;
  private final boolean live;
  private long knownVersion;
  private double knownSeconds;

  Timestamps(KeySpace source, long version) {
    this.clock = new VersionClock(source);
    this.live = source.live();
    this.knownVersion = version;
    this.knownSeconds = System.currentTimeMillis() / 1e3;
  }

  /**
   * The Unix time of a version, by the cluster's time keeper. Without one, it is estimated from our
   * own clock, or in a capture from the clients' clocks.
   */
  double seconds(long version) {
    return Math.max(0, clock.seconds(version).orElse(knownSeconds + since(knownVersion, version)));
  }

  void polled(long version) {
    if (live) {
      knownVersion = version;
      knownSeconds = System.currentTimeMillis() / 1e3;
    }
  }

  /** When the attempt began: by its client's clock, unless that is 30 s fast or an hour slow. */
  double start(Attempt attempt, long flushVersion) {
    double start = attempt.start();
    long readVersion = attempt.readVersion();
    OptionalDouble flushed = clock.seconds(flushVersion);
    if (flushed.isEmpty()) {
      if (!live) {
        knownVersion = flushVersion;
        knownSeconds = Math.max(0, Math.min(start, System.currentTimeMillis() / 1e3));
      }
      return start;
    }
    long waited = readVersion == 0 ? 0 : Math.max(0, flushVersion - readVersion);
    double latest = flushed.getAsDouble();
    boolean plausible =
        start <= latest + TOLERATED_LEAD_SECONDS
            && start >= latest - since(0, waited) - TOLERATED_SKEW_SECONDS;
    return plausible ? start : latest - since(0, Math.min(waited, LONGEST_WAIT));
  }

  /** The seconds between two versions. */
  static double since(long earlier, long later) {
    return (double) (later - earlier) / VERSIONS_PER_SECOND;
  }
}
