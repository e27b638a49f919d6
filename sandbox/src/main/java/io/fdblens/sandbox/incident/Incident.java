package io.fdblens.sandbox.incident;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static io.fdblens.core.keys.KeyText.parse;
import static io.fdblens.sandbox.incident.KeyLayout.end;

import io.fdblens.testing.RecordBuilder;
import java.util.function.Consumer;

/** The problems that can be planted, each with the finding that names it. */
public enum Incident implements TrafficChange {
  HOT_KEY("Hot key", "", attempt -> attempt.get(spare(attempt, 7), 2000)),
  HOT_RANGE(
      "Hot range", "", attempt -> attempt.scan(spare(attempt, 7), end(spare(attempt, 7)), 3000)),
  HOT_COUNTER(
      "Hot atomic counter",
      "",
      attempt -> attempt.mutate(RecordBuilder.ADD, spare(attempt, 7), new byte[8])),
  ASCENDING_KEYS("Ever-increasing keys", "", Incident::log),
  CONTENDED_KEY("Contended range", "update", Incident::update),
  QUEUE("Contended range", "queue", Incident::takeHead),
  APPEND("Contended range", "append", Incident::append),
  LARGE_SCANS("Large scans", "", Incident::scanAll),
  IDLE_TAIL(
      "Idle in transaction",
      "",
      attempt -> attempt.record.pause(attempt.chance(0.05) ? attempt.around(0.4, 0.4) : 0)),
  THROTTLED("Slow read versions", "", attempt -> {}) {
    @Override
    public boolean begin(SimulatedAttempt attempt) {
      attempt.getVersion(attempt.chance(0.3) ? attempt.around(0.3, 0.8) : 0, 0);
      return true;
    }
  },
  SERIAL_READS("Many reads in series", "", Incident::readOneByOne),
  LARGE_COMMITS("Large transactions", "", Incident::writeMuch),
  LONG_ATTEMPTS(
      "Long transactions",
      "",
      attempt ->
          attempt.record.pause(attempt.chance(0.03) ? attempt.random.nextDouble(3, 4.8) : 0)),
  DIRECTORY_LOOKUPS("Directory lookups", "", Incident::openDirectory),
  ERRORS(
      "Failing attempts",
      "",
      attempt -> attempt.error = attempt.chance(0.2) ? 1042 : attempt.error),
  SLOW_COMMITS(
      "Slow commits",
      "",
      attempt -> attempt.extraCommitWait = attempt.chance(0.3) ? attempt.around(0.4, 0.4) : 0);

  /** Healthy traffic leaves this table alone. */
  private static final int SPARE_TABLE = 7;

  final String finding;
  final String contention;

  @SuppressWarnings("ImmutableEnumChecker") // Every step is a function of its argument.
  private final Consumer<SimulatedAttempt> step;

  Incident(String finding, String contention, Consumer<SimulatedAttempt> step) {
    this.finding = finding;
    this.contention = contention;
    this.step = step;
  }

  @Override
  public void play(SimulatedAttempt attempt) {
    step.accept(attempt);
  }

  boolean isHotSpot() {
    return compareTo(ASCENDING_KEYS) <= 0;
  }

  private static byte[] spare(SimulatedAttempt attempt, long id) {
    return attempt.layout.row(SPARE_TABLE, id);
  }

  /** A number that grows with time. */
  private static long sequence(SimulatedAttempt attempt) {
    return (long) (attempt.time * 1000);
  }

  private static void log(SimulatedAttempt attempt) {
    for (int i = 0; i < 3; i++) {
      attempt.set(spare(attempt, 3 * sequence(attempt) + i), 100);
    }
  }

  private static void update(SimulatedAttempt attempt) {
    if (attempt.chance(0.5)) {
      attempt.get(spare(attempt, 7), 20).set(spare(attempt, 7), 20);
      attempt.error = attempt.chance(0.4) ? 1020 : 0;
    }
  }

  private static void takeHead(SimulatedAttempt attempt) {
    byte[] queue = attempt.layout.table(SPARE_TABLE);
    byte[] head = spare(attempt, sequence(attempt));
    attempt.scan(keyAfter(queue), end(queue), 80).mutate(RecordBuilder.CLEAR, head, keyAfter(head));
    attempt.record.readConflict(keyAfter(queue), keyAfter(head));
    attempt.error = attempt.chance(0.4) ? 1020 : 0;
  }

  private static void append(SimulatedAttempt attempt) {
    byte[] last = spare(attempt, sequence(attempt));
    byte[] end = end(attempt.layout.table(SPARE_TABLE));
    attempt.scan(last, end, 80).set(spare(attempt, sequence(attempt) + 1), 80);
    attempt.error = attempt.chance(0.3) ? 1020 : 0;
  }

  /** In fetches of about 80 kB, each from where the last one ended. */
  private static void scanAll(SimulatedAttempt attempt) {
    if (attempt.chance(0.03)) {
      long id = attempt.anyId();
      for (int fetch = 0, fetches = attempt.random.nextInt(4, 20); fetch < fetches; fetch++) {
        byte[] begin =
            fetch == 0
                ? spare(attempt, id)
                : keyAfter(attempt.layout.item(SPARE_TABLE, id, 500L * fetch));
        attempt.scan(begin, end(spare(attempt, id)), 80_000);
      }
    }
  }

  private static void readOneByOne(SimulatedAttempt attempt) {
    for (int left = attempt.chance(0.3) ? attempt.random.nextInt(25, 60) : 0; left > 0; left--) {
      attempt.get(attempt.layout.row(attempt.table, attempt.anyId()), 100);
    }
  }

  private static void writeMuch(SimulatedAttempt attempt) {
    for (int left = attempt.chance(0.015) ? attempt.random.nextInt(12, 25) : 0; left > 0; left--) {
      attempt.set(spare(attempt, attempt.anyId()), 90_000);
      attempt.extraCommitWait += 0.003;
    }
  }

  private static void openDirectory(SimulatedAttempt attempt) {
    byte[] root = parse("\\xfe\\x01\\xfe\\x00");
    attempt.get(join(root, parse("\\x01version\\x00")), 12);
    attempt.get(join(root, parse("\\x14\\x02app\\x00")), 2);
  }
}
