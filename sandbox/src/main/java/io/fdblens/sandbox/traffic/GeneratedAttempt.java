package io.fdblens.sandbox.traffic;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fdblens.testing.RecordBuilder;
import java.util.SplittableRandom;

/** One attempt under way, whose latencies are drawn and whose versions follow its clock. */
final class GeneratedAttempt {
  private static final int VERSIONS_PER_TICK = 4_000;
  private static final byte[] SELF_CONFLICT = key("\u00ff/SC/");

  final RecordBuilder record;
  final int client;

  private final long origin;
  private final SplittableRandom random;
  private long commitVersion;

  /** The start is in seconds after the origin, which is version 0. */
  GeneratedAttempt(
      long origin, double start, int client, String name, int priority, SplittableRandom random) {
    this.origin = origin;
    this.random = random;
    this.client = client;
    record =
        new RecordBuilder(origin + start)
            .datacenter(client % 2 == 0 ? "dc-east" : "dc-west")
            .debugId(name)
            .getVersion(readVersion(start), Delay.GET_VERSION.seconds(random), priority);
  }

  /** Attempts that start together share a read version, which is never ahead of them. */
  private static long readVersion(double start) {
    long tick = (long) (start * 1e6) / VERSIONS_PER_TICK - 1;
    return tick * VERSIONS_PER_TICK + new SplittableRandom(tick).nextInt(VERSIONS_PER_TICK);
  }

  static byte[] key(String text) {
    return text.getBytes(ISO_8859_1);
  }

  GeneratedAttempt get(byte[] key, int size) {
    think().get(key, size, Delay.GET.seconds(random));
    return this;
  }

  GeneratedAttempt getRange(byte[] begin, byte[] end, int size) {
    think().getRange(begin, end, size, Delay.GET_RANGE.seconds(random));
    return this;
  }

  GeneratedAttempt set(byte[] key, int size) {
    return mutate(RecordBuilder.SET, key, new byte[size]);
  }

  GeneratedAttempt mutate(int type, byte[] key, byte[] second) {
    record.mutate(type, key, second);
    return this;
  }

  /** A client adds this range when a commit's reads and writes have no key in common. */
  GeneratedAttempt selfConflict() {
    byte[] unique = new byte[16];
    random.nextBytes(unique);
    byte[] key = join(SELF_CONFLICT, unique);
    record.readConflict(key, keyAfter(key)).writeConflict(key, keyAfter(key));
    return this;
  }

  GeneratedAttempt commit() {
    think();
    double latency = Delay.COMMIT.seconds(random);
    commitVersion = (long) ((now() + latency * random.nextDouble(0.1, 0.6)) * 1e6);
    record.commit(commitVersion, latency);
    return this;
  }

  /** Fails to commit, once the winner has its version. */
  GeneratedAttempt loseTo(GeneratedAttempt winner) {
    think().pause(Math.max(0, winner.committedAt() - now())).failCommit(1020);
    return this;
  }

  double committedAt() {
    return commitVersion / 1e6;
  }

  double now() {
    return record.clock() - origin;
  }

  /** The first operation was waiting for the read version, so it follows at once. */
  private RecordBuilder think() {
    return record.events() == 1 ? record : record.pause(Delay.THINKING.seconds(random));
  }
}
