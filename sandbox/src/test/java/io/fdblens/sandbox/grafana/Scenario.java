package io.fdblens.sandbox.grafana;

import static io.fdblens.core.keys.KeyText.parse;
import static io.fdblens.testing.RecordBuilder.ADD;
import static io.fdblens.testing.RecordBuilder.SET;

import com.google.common.base.Suppliers;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Half an hour of the cluster {@code scenarios}, each in its own hour. Every attempt reads and
 * writes a random key, and the scenario adds to that. Each fault is followed by a healthy twin.
 */
enum Scenario {
  PLAIN((attempt, i) -> {}),
  HOT_KEY((attempt, i) -> attempt.get("/app/settings/all")),
  WARM_KEY((attempt, i) -> attempt.get(i % 11 == 0 ? "/app/settings/all" : any(i, 1))),
  HOT_RANGE((attempt, i) -> attempt.getRange("/app/menu/", "/app/menu0")),
  MANY_RANGES((attempt, i) -> attempt.getRange(any(i, 1), any(i, 1) + "z")),
  HOT_COUNTER((attempt, i) -> attempt.mutate(ADD, parse("/app/visits/all"), new byte[8])),
  SPREAD_COUNTER((attempt, i) -> attempt.mutate(ADD, parse("/app/visits/" + i % 64), new byte[8])),
  ASCENDING((attempt, i) -> attempt.set("/app/log/%08d".formatted(i))),
  BUCKETED((attempt, i) -> attempt.set("/app/log/%d/%08d".formatted(i % 8, i))),
  CONTENDED((attempt, i) -> conflictIf(i % 25 == 0, attempt, "/app/lock/main")),
  MANY_SCATTERED_CONFLICTS((attempt, i) -> conflictIf(i % 3 == 0, attempt, any(i, 1))),
  SCATTERED_CONFLICTS((attempt, i) -> conflictIf(i % 25 == 0, attempt, any(i, 1))),
  LARGE((attempt, i) -> write(attempt, i, i % 300 == 0 ? 12 : 0)),
  MODERATE((attempt, i) -> write(attempt, i, i % 600 == 0 ? 9 : 0)),
  LONG((attempt, i) -> attempt.pause(i % 20 == 0 ? 3 : 0)),
  IDLE((attempt, i) -> attempt.pause(i % 20 == 0 ? 2 : 0)),
  THOUGHTFUL((attempt, i) -> attempt.pause(0.01)),
  SERIAL((attempt, i) -> read(attempt, i, 0)),
  PARALLEL((attempt, i) -> read(attempt, i, -0.001)),
  WIDE_CLEARS((attempt, i) -> clearIf(i % 100 == 0, attempt, "/app/a", "/app/z")),
  NARROW_CLEARS((attempt, i) -> clearIf(i % 100 == 0, attempt, any(i, 1) + "/", any(i, 1) + "0")),
  DIRECTORY_LOOKUPS((attempt, i) -> attempt.get(Scenario.DIRECTORY_VERSION)),
  CACHED_DIRECTORIES(
      (attempt, i) -> attempt.get(i % 50 == 0 ? Scenario.DIRECTORY_VERSION : any(i, 1))),
  UNLABELLED((attempt, i) -> attempt.get(any(i, 1).replace("/app", "/carts")));

  static final int ATTEMPTS = 1200;

  private static final String DIRECTORY_VERSION = "\\xfe\\x01\\xfe\\x00\\x01version\\x00";
  private static final Duration LENGTH = Duration.ofMinutes(30);
  private static final Supplier<String> CLUSTER = Suppliers.memoize(Scenario::store);

  @SuppressWarnings("ImmutableEnumChecker") // Every step is a function of its arguments.
  private final Step step;

  private interface Step {
    void play(RecordBuilder attempt, int number);
  }

  Scenario(Step step) {
    this.step = step;
  }

  Screen screen() {
    Instant start = Histories.ORIGIN.plus(Duration.ofHours(hour()));
    return Screen.of(CLUSTER.get(), start, start.plus(LENGTH));
  }

  private int hour() {
    return List.of(values()).indexOf(this);
  }

  private static String store() {
    Histories.invent(
        "scenarios",
        capture -> {
          capture.settings(1, 0.001, 100_000_000);
          for (Scenario scenario : values()) {
            scenario.play(capture);
          }
        });
    return "scenarios";
  }

  private void play(CaptureBuilder capture) {
    List<RecordBuilder> records = new ArrayList<>();
    for (int i = 0; i < ATTEMPTS; i++) {
      long version = hour() * 3_600_000_000L + 1000 + i * LENGTH.toSeconds() * 1_000_000 / ATTEMPTS;
      RecordBuilder attempt =
          capture.attempt(version).debugId(name()).get(any(i, 0)).set(any(i, 0));
      int events = attempt.events();
      step.play(attempt, i);
      boolean conflicts = this == CONTENDED || name().endsWith("CONFLICTS");
      records.add(conflicts && attempt.events() > events ? attempt : attempt.commit(version + 500));
      if (i % 6 == 5) {
        capture.flush(version + 1_000_000, records);
        records.clear();
      }
    }
  }

  private static String any(int attempt, int key) {
    return "/app/users/%09d"
        .formatted(new Random(attempt * 1_000_003L + key).nextInt(1_000_000_000));
  }

  private static void conflictIf(boolean fails, RecordBuilder attempt, String key) {
    if (fails) {
      attempt.get(key).set(key).failCommit(1020);
    }
  }

  private static void clearIf(boolean clears, RecordBuilder attempt, String begin, String end) {
    if (clears) {
      attempt.clear(begin, end);
    }
  }

  private static void write(RecordBuilder attempt, int number, int values) {
    for (int key = 1; key <= values; key++) {
      attempt.mutate(SET, parse(any(number, key)), new byte[100_000]);
    }
  }

  private static void read(RecordBuilder attempt, int number, double pause) {
    for (int key = 1; number % 4 == 0 && key <= 25; key++) {
      attempt.pause(pause).get(any(number, key));
    }
  }
}
