package io.fdblens.sandbox.traffic;

import java.util.random.RandomGenerator;

/** How long things take, by the quantiles of captures/release-2, in microseconds. */
enum Delay {
  GET_VERSION(335, 1323, 2476, 6023, 9388, 24_506),
  GET(200, 420, 933, 3650, 6854, 17_982),
  GET_RANGE(250, 494, 1009, 3886, 6905, 24_209),
  COMMIT(1285, 2740, 5234, 9312, 13_714, 25_613),
  /** The application's own time between two operations. */
  THINKING(40, 110, 330, 1900, 5500, 10_303);

  private static final double[] SHARES = {0, 0.1, 0.5, 0.9, 0.99, 1};

  @SuppressWarnings("ImmutableEnumChecker") // It is never written.
  private final double[] quantiles;

  Delay(double... quantiles) {
    this.quantiles = quantiles;
  }

  double seconds(RandomGenerator random) {
    double share = random.nextDouble();
    int i = 0;
    while (share >= SHARES[i + 1]) {
      i++;
    }
    double along = (share - SHARES[i]) / (SHARES[i + 1] - SHARES[i]);
    return quantiles[i] * Math.pow(quantiles[i + 1] / quantiles[i], along) / 1e6;
  }
}
