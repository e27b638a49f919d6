package io.fdblens.ingester.decode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.fdblens.ingester.source.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * Decodes records of protocols 6.2 to 8.0, and tries any other against the newest layout. Numbers
 * are little-endian, bytes and lists start with a u32 length, and an optional with a bool.
 *
 * <pre>
 * record   u64 protocol, then events to the end
 * event    i32 type, f64 start, bytes datacenter (6.3), optional bytes tenant (7.1), and
 *   0 get_version      f64 latency, i32 priority, i64 read version (6.3)
 *   1 get              f64 latency, i32 size, bytes key
 *   2 get_range        f64 latency, i32 size, bytes begin, bytes end
 *   3 commit           f64 latency, i32 mutations, i32 size, i64 commit version (6.3), body
 *   4 error_get        i32 error, bytes key
 *   5 error_get_range  i32 error, bytes begin, bytes end
 *   6 error_commit     i32 error, body
 * body     list of read ranges, list of write ranges, list of mutations, i64 read version,
 *          bool report conflicting keys (6.3), bool lock aware (7.1),
 *          optional span (16 bytes in 7.1, 25 from 7.2)
 * range    bytes, bytes; a single key is its end and then nothing
 * mutation u8 type, bytes, bytes; type bits 0x40 and 0x80 add 2 and 4 bytes of checksum to the last
 * </pre>
 *
 * The result points into the record's bytes and copies none of them.
 */
public final class Decoder {
  /** Events, ranges and mutations in one record: several times what a transaction can hold. */
  public static final int MAX_ITEMS = 1_000_000;

  static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
  private static final EventType[] TYPES = EventType.values();
  private static final int NEWEST = 0x80;
  private static final int USUAL_EVENTS = 8;

  private final byte[] data;
  private final int end;
  private int at;
  private int items;
  private long protocol;
  private int release = NEWEST;

  private Decoder(Bytes record) {
    this.data = record.array();
    this.at = record.offset();
    this.end = at + record.length();
  }

  public static Attempt decode(Bytes record) throws UndecodableException {
    return new Decoder(record).attempt();
  }

  private Attempt attempt() throws UndecodableException {
    protocol = i64();
    if (known()) {
      release = (int) (protocol >>> 24) & 0xff;
    }
    List<Event> events = new ArrayList<>(USUAL_EVENTS);
    do {
      count(1);
      events.add(event());
    } while (at < end);
    return new Attempt(protocol, events);
  }

  private boolean known() {
    return protocol >>> 32 == 0x0FDB00B0
        && switch ((int) (protocol >>> 24) & 0xff) {
          case 0x62, 0x63, 0x70, 0x71, 0x72, 0x73, 0x74, 0x80 -> true;
          default -> false;
        };
  }

  private Event event() throws UndecodableException {
    int code = i32();
    check(code >= 0 && code < TYPES.length, "has an unknown type of event");
    EventType type = TYPES[code];
    double start = f64();
    Bytes datacenter = release >= 0x63 ? bytes() : Bytes.EMPTY;
    Bytes tenant = release >= 0x71 && bool() ? bytes() : null;
    double latency = type.failed() ? 0 : f64();
    int error = type.failed() ? i32() : 0;
    check(error >= 0 && error <= 0xffff, "has an impossible error code");

    int size = 0;
    int priority = 0;
    long readVersion = 0;
    Bytes key = Bytes.EMPTY;
    Bytes endKey = Bytes.EMPTY;
    Commit commit = null;
    if (type == EventType.GET_VERSION) {
      priority = i32();
      check(priority >= 0 && priority <= 2, "has an unknown priority");
      readVersion = release >= 0x63 ? i64() : 0;
    } else if (type.reads()) {
      size = type.failed() ? 0 : i32();
      key = bytes();
      endKey = type.readsRange() ? bytes() : Bytes.EMPTY;
    } else {
      int reportedMutations = type.failed() ? 0 : i32();
      size = type.failed() ? 0 : i32();
      long version = !type.failed() && release >= 0x63 ? i64() : 0;
      List<Range> reads = ranges();
      List<Range> writes = ranges();
      List<Mutation> mutations = mutations();
      readVersion = i64();
      boolean report = release >= 0x63 && bool();
      if (release >= 0x71) {
        bool();
        take(bool() ? (release == 0x71 ? 16 : 25) : 0);
      }
      commit = new Commit(reportedMutations, version, reads, writes, mutations, report);
    }
    check(size >= 0, "has a negative size");
    return new Event(
        type,
        start,
        datacenter,
        tenant,
        latency,
        error,
        size,
        key,
        endKey,
        priority,
        readVersion,
        commit);
  }

  private List<Range> ranges() throws UndecodableException {
    int length = listLength(8);
    List<Range> ranges = new ArrayList<>(length);
    for (int i = 0; i < length; i++) {
      ranges.add(Range.of(bytes(), bytes()));
    }
    return ranges;
  }

  private List<Mutation> mutations() throws UndecodableException {
    int length = listLength(9);
    List<Mutation> mutations = new ArrayList<>(length);
    for (int i = 0; i < length; i++) {
      int code = data[take(1)];
      MutationType type = MutationType.of(code & 0x3f);
      Bytes key = bytes();
      Bytes second = bytes();
      int checksum = ((code & 0x40) == 0 ? 0 : 2) + ((code & 0x80) == 0 ? 0 : 4);
      check(second.length() >= checksum, "lacks a mutation's checksum");
      second = checksum == 0 ? second : second.slice(0, second.length() - checksum);
      if (type == MutationType.CLEAR) {
        Range range = Range.of(key, second);
        mutations.add(new Mutation(type, range.begin(), range.end(), Bytes.EMPTY, 0));
      } else {
        mutations.add(new Mutation(type, key, Bytes.EMPTY, second, checksum));
      }
    }
    return mutations;
  }

  private int listLength(int smallestItem) throws UndecodableException {
    int length = i32();
    check(length >= 0 && length <= (end - at) / smallestItem, "has a list longer than itself");
    count(length);
    return length;
  }

  private void count(int more) throws UndecodableException {
    items += more;
    check(items <= MAX_ITEMS, "is over the limit of a million events, ranges and mutations");
  }

  private Bytes bytes() throws UndecodableException {
    int length = i32();
    return length == 0 ? Bytes.EMPTY : new Bytes(data, take(length), length);
  }

  private boolean bool() throws UndecodableException {
    byte value = data[take(1)];
    check(value == 0 || value == 1, "has a flag that is neither true nor false");
    return value == 1;
  }

  private int i32() throws UndecodableException {
    return (int) INT.get(data, take(4));
  }

  private long i64() throws UndecodableException {
    return (long) LONG.get(data, take(8));
  }

  private double f64() throws UndecodableException {
    double value = Double.longBitsToDouble(i64());
    check(Double.isFinite(value), "has a time that is not a number");
    return value;
  }

  private int take(int length) throws UndecodableException {
    int from = at;
    check(length >= 0 && length <= end - from, "ends in the middle of an event");
    at = from + length;
    return from;
  }

  private void check(boolean holds, String otherwise) throws UndecodableException {
    if (!holds) {
      throw failure(otherwise);
    }
  }

  private UndecodableException failure(String what) {
    // Eight bytes that do not look like a protocol version could be part of a value.
    return new UndecodableException(
        protocol >>> 48 == 0x0FDB
            ? "a record of %sprotocol 0x%016X %s"
                .formatted(known() ? "" : "unknown ", protocol, what)
            : "a record with no protocol version " + what);
  }
}
