package io.fdblens.sandbox.incident;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static io.fdblens.core.keys.KeyText.parse;
import static io.fdblens.sandbox.incident.KeyLayout.end;

import io.fdblens.testing.RecordBuilder;
import java.util.function.Consumer;

/** The problems that can be planted, each with the finding that names it. */
public enum Incident implements Change {
  HOT_KEY("Hot key", "", call -> call.get(spare(call, 7), 2000)),
  HOT_RANGE("Hot range", "", call -> call.scan(spare(call, 7), end(spare(call, 7)), 3000)),
  HOT_COUNTER(
      "Hot atomic counter",
      "",
      call -> call.mutate(RecordBuilder.ADD, spare(call, 7), new byte[8])),
  ASCENDING_KEYS("Ever-increasing keys", "", Incident::log),
  CONTENDED_KEY("Contended range", "update", Incident::update),
  QUEUE("Contended range", "queue", Incident::takeHead),
  APPEND("Contended range", "append", Incident::append),
  LARGE_SCANS("Large scans", "", Incident::scanAll),
  IDLE_TAIL(
      "Idle in transaction",
      "",
      call -> call.record.pause(call.chance(0.05) ? call.around(0.4, 0.4) : 0)),
  THROTTLED("Slow read versions", "", call -> {}) {
    @Override
    public boolean begin(Call call) {
      call.getVersion(call.chance(0.3) ? call.around(0.3, 0.8) : 0, 0);
      return true;
    }
  },
  SERIAL_READS("Many reads in series", "", Incident::readOneByOne),
  LARGE_COMMITS("Large transactions", "", Incident::writeMuch),
  LONG_ATTEMPTS(
      "Long transactions",
      "",
      call -> call.record.pause(call.chance(0.03) ? call.random.nextDouble(3, 4.8) : 0)),
  DIRECTORY_LOOKUPS("Directory lookups", "", Incident::openDirectory),
  ERRORS("Failing attempts", "", call -> call.error = call.chance(0.2) ? 1042 : call.error),
  SLOW_COMMITS(
      "Slow commits",
      "",
      call -> call.extraCommitWait = call.chance(0.3) ? call.around(0.4, 0.4) : 0);

  /** Healthy traffic leaves this table alone. */
  private static final int SPARE_TABLE = 7;

  final String finding;
  final String contention;

  @SuppressWarnings("ImmutableEnumChecker") // Every step is a function of its argument.
  private final Consumer<Call> step;

  Incident(String finding, String contention, Consumer<Call> step) {
    this.finding = finding;
    this.contention = contention;
    this.step = step;
  }

  @Override
  public void play(Call call) {
    step.accept(call);
  }

  boolean isHotSpot() {
    return compareTo(ASCENDING_KEYS) <= 0;
  }

  private static byte[] spare(Call call, long id) {
    return call.layout.row(SPARE_TABLE, id);
  }

  /** A number that grows with time. */
  private static long sequence(Call call) {
    return (long) (call.time * 1000);
  }

  private static void log(Call call) {
    for (int i = 0; i < 3; i++) {
      call.set(spare(call, 3 * sequence(call) + i), 100);
    }
  }

  private static void update(Call call) {
    if (call.chance(0.5)) {
      call.get(spare(call, 7), 20).set(spare(call, 7), 20);
      call.error = call.chance(0.4) ? 1020 : 0;
    }
  }

  private static void takeHead(Call call) {
    byte[] queue = call.layout.table(SPARE_TABLE);
    byte[] head = spare(call, sequence(call));
    call.scan(keyAfter(queue), end(queue), 80).mutate(RecordBuilder.CLEAR, head, keyAfter(head));
    call.record.readConflict(keyAfter(queue), keyAfter(head));
    call.error = call.chance(0.4) ? 1020 : 0;
  }

  private static void append(Call call) {
    byte[] last = spare(call, sequence(call));
    byte[] end = end(call.layout.table(SPARE_TABLE));
    call.scan(last, end, 80).set(spare(call, sequence(call) + 1), 80);
    call.error = call.chance(0.3) ? 1020 : 0;
  }

  /** In fetches of about 80 kB, each from where the last one ended. */
  private static void scanAll(Call call) {
    if (call.chance(0.03)) {
      long id = call.anyId();
      for (int fetch = 0, fetches = call.random.nextInt(4, 20); fetch < fetches; fetch++) {
        byte[] begin =
            fetch == 0
                ? spare(call, id)
                : keyAfter(call.layout.item(SPARE_TABLE, id, 500L * fetch));
        call.scan(begin, end(spare(call, id)), 80_000);
      }
    }
  }

  private static void readOneByOne(Call call) {
    for (int left = call.chance(0.3) ? call.random.nextInt(25, 60) : 0; left > 0; left--) {
      call.get(call.layout.row(call.table, call.anyId()), 100);
    }
  }

  private static void writeMuch(Call call) {
    for (int left = call.chance(0.015) ? call.random.nextInt(12, 25) : 0; left > 0; left--) {
      call.set(spare(call, call.anyId()), 90_000);
      call.extraCommitWait += 0.003;
    }
  }

  private static void openDirectory(Call call) {
    byte[] root = parse("\\xfe\\x01\\xfe\\x00");
    call.get(join(root, parse("\\x01version\\x00")), 12);
    call.get(join(root, parse("\\x14\\x02app\\x00")), 2);
  }
}
