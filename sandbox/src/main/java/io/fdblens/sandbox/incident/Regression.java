package io.fdblens.sandbox.incident;

import java.util.List;

/** Ways for a release to be worse, each in sizes from the smallest up. */
public enum Regression {
  SLOWER("Every request is slower, by a factor of", 1.6, 1.8, 2.0, 2.5, 3.0, 5.0),
  SLOW_TAIL("A share of attempts waits 0.5 s, in percent", 1.5, 2.0, 3.0, 5.0, 10.0, 15.0, 25.0),
  MORE_BYTES("Bytes written rise by a factor of", 2.2, 2.5, 3.0, 4.0, 6.0),
  FEWER_COMMITS("Commits fall, in percent", 27.0, 30.0, 40.0, 50.0, 60.0, 70.0);

  final String title;

  @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
  final List<Double> sizes;

  Regression(String title, Double... sizes) {
    this.title = title;
    this.sizes = List.of(sizes);
  }

  TrafficChange of(double size, SimulatedApplication.Kind kind) {
    return new TrafficChange() {
      @Override
      public boolean begin(SimulatedAttempt attempt) {
        attempt.slowness *= Regression.this == SLOWER ? size : 1;
        attempt.getVersion(0, 0);
        return Regression.this != FEWER_COMMITS || !attempt.chance(size / 100);
      }

      @Override
      public void play(SimulatedAttempt attempt) {
        if (Regression.this == SLOW_TAIL && attempt.chance(size / 100)) {
          attempt.record.pause(0.5);
        } else if (Regression.this == MORE_BYTES) {
          int more = (int) attempt.around((size - 1) * kind.writeBytes(), 0.5);
          attempt.set(attempt.layout.row(attempt.table, attempt.anyId()), more);
        }
      }
    };
  }
}
