package io.fdblens.sandbox.incident;

import io.fdblens.testing.RecordBuilder;
import java.util.SplittableRandom;

/** One attempt of a made-up application while its record is being built. Times are seconds. */
final class SimulatedAttempt {
  final RecordBuilder record;
  final KeyLayout layout;
  final SplittableRandom random;

  /** The table that its kind of transaction is about. */
  final int table;

  /** Since the history began. */
  final double time;

  /** Multiplies every latency. */
  double slowness;

  double extraCommitWait;

  /** What its commit fails with, or 0. */
  int error;

  private boolean wrote;

  SimulatedAttempt(
      RecordBuilder record,
      KeyLayout layout,
      SplittableRandom random,
      int table,
      double time,
      double slowness) {
    this.record = record;
    this.layout = layout;
    this.random = random;
    this.table = table;
    this.time = time;
    this.slowness = slowness;
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** Some rows are far busier than others: the busiest has 1% of the accesses. */
  long anyId() {
    long rank = (long) (1e6 * Math.pow(random.nextDouble(), 3));
    return 1000 + rank * 7919 % 999_983;
  }

  /** Log-normal around the median. */
  double around(double median, double spread) {
    return median * Math.exp(spread * random.nextGaussian());
  }

  void getVersion(double extraWait, int priority) {
    record.getVersion(version(), latency(0.0012) + extraWait, priority);
  }

  SimulatedAttempt get(byte[] key, int size) {
    think().get(key, size, latency(0.0008));
    return this;
  }

  /** Storage servers return about 100 MB a second. */
  SimulatedAttempt scan(byte[] begin, byte[] end, int size) {
    think().getRange(begin, end, size, latency(0.001) + size / 1e8);
    return this;
  }

  SimulatedAttempt set(byte[] key, int size) {
    return mutate(RecordBuilder.SET, key, new byte[size]);
  }

  SimulatedAttempt mutate(int type, byte[] key, byte[] second) {
    record.mutate(type, key, second);
    wrote = true;
    return this;
  }

  void finish() {
    if (wrote && error != 0) {
      think().failCommit(error);
    } else if (wrote) {
      think().commit(version() + 3000, latency(0.004) + extraCommitWait);
    }
  }

  private long version() {
    return (long) (time * 1e6);
  }

  /** One request in 500 takes twenty times as long. */
  private double latency(double median) {
    return slowness * around(median, 0.6) * (chance(0.002) ? 20 : 1);
  }

  private RecordBuilder think() {
    return record.pause(slowness * around(0.0002, 1));
  }
}
