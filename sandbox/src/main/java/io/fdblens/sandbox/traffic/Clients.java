package io.fdblens.sandbox.traffic;

import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An application's processes. They hold their sampled attempts, and each flushes every 10 s. */
final class Clients {
  private static final double FLUSH_SECONDS = 10;

  final SplittableRandom random;

  private final Traffic traffic;
  private final ProfileBuffer buffer;
  private final List<List<GeneratedAttempt>> held;
  private double now = 1;
  private long flushes;
  private long events;
  private boolean released;

  Clients(Traffic traffic, ProfileBuffer buffer) {
    this.traffic = traffic;
    this.buffer = buffer;
    this.random = new SplittableRandom(traffic.seed()).split();
    int count = (int) Math.max(4, traffic.density() / 200);
    this.held = Stream.<List<GeneratedAttempt>>generate(ArrayList::new).limit(count).toList();
  }

  /** Returns the events recorded. */
  long run() {
    buffer.setSampleRate(1, sampleRate());
    while (events < traffic.events()) {
      if (!released && events >= 0.75 * traffic.events()) {
        released = true;
        buffer.setSampleRate((long) (now * 1e6), sampleRate());
      }
      traffic.workload().serve(this);
      flushUntil(now);
    }
    flushUntil(now + FLUSH_SECONDS + 1);
    return events;
  }

  /** As in captures/release-2, the last quarter follows a release and is sampled less. */
  boolean released() {
    return released;
  }

  private double sampleRate() {
    return released ? 0.1 : 0.25;
  }

  GeneratedAttempt begin(String name) {
    return begin(name, 0);
  }

  GeneratedAttempt begin(String name, int priority) {
    return begin(name, priority, now);
  }

  private GeneratedAttempt begin(String name, int priority, double start) {
    return new GeneratedAttempt(
        traffic.origin(), start, random.nextInt(held.size()), name, priority, random);
  }

  /** Records the attempt, and waits for the next one. */
  void sample(GeneratedAttempt attempt) {
    held.get(attempt.client).add(attempt);
    events += attempt.record.events();
    now += random.nextExponential() / traffic.density();
  }

  /**
   * Samples an attempt that loses with this probability. Its winner runs the same body, which must
   * read and write the contested key, and is itself sampled at the rate.
   */
  void contest(String name, double losing, Consumer<GeneratedAttempt> body) {
    GeneratedAttempt winner = begin(name);
    body.accept(winner);
    winner.commit();
    if (random.nextDouble() >= losing) {
      sample(winner);
      return;
    }
    GeneratedAttempt loser = begin(name, 0, winner.committedAt() - random.nextDouble(0.01));
    body.accept(loser);
    sample(loser.loseTo(winner));
    if (random.nextDouble() < sampleRate()) {
      sample(winner);
    }
  }

  private void flushUntil(double time) {
    for (double due = nextFlush(); due <= time; flushes++, due = nextFlush()) {
      double at = due;
      List<GeneratedAttempt> attempts = held.get((int) (flushes % held.size()));
      List<RecordBuilder> done =
          attempts.stream()
              .filter(attempt -> attempt.now() < at)
              .map(attempt -> attempt.record)
              .toList();
      attempts.removeIf(attempt -> attempt.now() < at);
      buffer.flush((long) (at * 1e6) + random.nextInt(1, 5_000), done);
    }
  }

  private double nextFlush() {
    return (flushes + 1) * FLUSH_SECONDS / held.size();
  }
}
