package io.fdblens.sandbox.incident;

import static io.fdblens.sandbox.incident.KeyLayout.end;

import io.fdblens.core.keys.KeyText;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A healthy application, drawn from a seed, that can be changed for a while. Like a real one it has
 * busy keys, a few conflicts, latencies that drift, stalls, and now and then a large batch scan.
 *
 * @param density sampled attempts a second
 * @param kinds the first is the one that a change applies to
 */
record SimulatedApplication(
    long seed,
    KeyLayout layout,
    boolean named,
    double sampleRate,
    double density,
    double conflictShare,
    List<Kind> kinds) {
  /** Traffic begins this many seconds after the capture's origin. */
  static final int START = 10;

  private static final List<Double> SAMPLE_RATES = List.of(0.5, 0.1, 0.02, 0.001);
  private static final int CLIENTS = 5;
  private static final int FLUSH_SECONDS = 10;

  /** A kind of transaction. It reads rows of its table, may scan one's items, and may write. */
  record Kind(int table, double share, int gets, int scanBytes, int writeBytes) {
    String name() {
      return (writeBytes > 0 ? "update-" : "view-") + KeyLayout.TABLES.get(table);
    }
  }

  /** A change is in force between two times, in seconds after the start. */
  record Plan(
      int seconds, TrafficChange change, double from, double until, double laterSampleRate) {}

  static SimulatedApplication of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Kind> kinds = new ArrayList<>();
    int count = random.nextInt(3, 7);
    double first = random.nextDouble(0.35, 0.6);
    for (int table = 0; table < count; table++) {
      kinds.add(
          new Kind(
              table,
              table == 0 ? first : (1 - first) / (count - 1),
              random.nextInt(1, 5),
              random.nextBoolean() ? random.nextInt(200, 4000) : 0,
              table == 0 || random.nextBoolean() ? random.nextInt(50, 2000) : 0));
    }
    return new SimulatedApplication(
        seed,
        List.of(KeyLayout.values()).get(Math.floorMod(seed, KeyLayout.values().length)),
        random.nextBoolean(),
        SAMPLE_RATES.get(random.nextInt(SAMPLE_RATES.size())),
        random.nextDouble(25, 45),
        random.nextDouble(0.015),
        kinds);
  }

  /** Keeps the samples a second, so a lower rate stands for more traffic. */
  SimulatedApplication sampledAtMost(double rate) {
    return new SimulatedApplication(
        seed, layout, named, Math.min(sampleRate, rate), density, conflictShare, kinds);
  }

  /** Only its first kind of transaction, at this many samples a second. */
  SimulatedApplication alone(double samplesPerSecond) {
    Kind only = kinds.get(0);
    return new SimulatedApplication(
        seed,
        layout,
        named,
        0.02,
        samplesPerSecond,
        conflictShare,
        List.of(new Kind(0, 1, only.gets(), only.scanBytes(), only.writeBytes())));
  }

  void record(CaptureBuilder capture, Plan plan) {
    if (layout == KeyLayout.DIRECTORIES) {
      for (int table = 0; table < KeyLayout.TABLES.size(); table++) {
        byte[] prefix = layout.table(table);
        capture.directory(KeyLayout.TABLES.get(table), KeyText.escape(prefix, 0, prefix.length));
      }
    }
    capture.settings(1, sampleRate, Long.MAX_VALUE / 2);
    capture.settings(
        (long) ((START + plan.from()) * 1e6), plan.laterSampleRate(), Long.MAX_VALUE / 2);
    SplittableRandom random = new SplittableRandom(seed).split();
    List<List<RecordBuilder>> held =
        Stream.<List<RecordBuilder>>generate(ArrayList::new).limit(CLIENTS).toList();
    int period = FLUSH_SECONDS / CLIENTS;
    double drift = 0;
    double time = 0;
    for (int tick = 1; (tick - 2 * CLIENTS) * period <= plan.seconds(); tick++) {
      drift = 0.9 * drift + 0.05 * random.nextGaussian();
      // About once a minute, everything is thirty times slower for 0.3 s.
      double stall = random.nextInt(30) == 0 ? time + random.nextDouble(period) : -1;
      while (time < Math.min(tick * period, plan.seconds())) {
        double slowness = Math.exp(drift) * (time >= stall && time < stall + 0.3 ? 30 : 1);
        play(capture, plan, random, time, slowness, held.get(random.nextInt(CLIENTS)));
        double rate = time < plan.from() ? sampleRate : plan.laterSampleRate();
        time += random.nextExponential() / (density * rate / sampleRate);
      }
      List<RecordBuilder> records = held.get(tick % CLIENTS);
      capture.flush((START + tick * period) * 1_000_000L + 1, records);
      records.clear();
    }
  }

  private void play(
      CaptureBuilder capture,
      Plan plan,
      SplittableRandom random,
      double time,
      double slowness,
      List<RecordBuilder> client) {
    Kind kind = draw(random);
    RecordBuilder record = new RecordBuilder(capture.time((long) ((START + time) * 1e6)));
    SimulatedAttempt attempt =
        new SimulatedAttempt(record, layout, random, kind.table(), START + time, slowness);
    boolean changed = kind.table() == 0 && time >= plan.from() && time < plan.until();
    if (layout == KeyLayout.TENANTS) {
      int tenant = changed && plan.change() instanceof Incident ? 0 : random.nextInt(12);
      record.tenant("customer-" + tenant, tenant + 1);
    }
    if (kinds.size() > 1 && attempt.chance(0.0003)) {
      record.debugId(named ? "export" : "");
      attempt.getVersion(0, 1);
      attempt.scan(layout.table(1), end(layout.table(1)), 150_000);
      client.add(record);
      return;
    }
    record.debugId(named ? "%s-%08x".formatted(kind.name(), random.nextInt()) : "");
    TrafficChange change = changed ? plan.change() : TrafficChange.NONE;
    if (change.begin(attempt)) {
      playUsual(kind, attempt);
      change.play(attempt);
      attempt.finish();
      client.add(record);
    }
  }

  private void playUsual(Kind kind, SimulatedAttempt attempt) {
    long id = attempt.anyId();
    byte[] row = layout.row(kind.table(), id);
    attempt.get(row, 200);
    for (int i = 1; i < kind.gets(); i++) {
      attempt.get(layout.row(kind.table(), attempt.anyId()), (int) attempt.around(200, 0.5));
    }
    if (kind.scanBytes() > 0) {
      attempt.scan(
          layout.item(kind.table(), id, 0), end(row), (int) attempt.around(kind.scanBytes(), 0.8));
    }
    if (kind.writeBytes() > 0) {
      attempt.set(row, (int) attempt.around(kind.writeBytes(), 0.5));
      attempt.error = attempt.chance(conflictShare) ? 1020 : 0;
    }
  }

  private Kind draw(SplittableRandom random) {
    double left = random.nextDouble();
    for (Kind kind : kinds) {
      left -= kind.share();
      if (left < 0) {
        return kind;
      }
    }
    return kinds.get(0);
  }
}
