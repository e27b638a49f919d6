package io.fdblens.testing;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static io.fdblens.core.keys.KeyText.parse;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Plays one attempt as a client would record it. Each operation starts when the last one ended.
 * Reads and writes add their conflict ranges. Keys given as text are in fdbcli's notation.
 */
public final class RecordBuilder {
  public static final long PROTOCOL_7_3 = 0x0FDB00B073000000L;

  public static final int SET = 0;
  public static final int CLEAR = 1;
  public static final int ADD = 2;
  public static final int SET_VERSIONSTAMPED_KEY = 14;

  private static final byte[] NONE = {};
  private static final double TYPICAL_LATENCY = 0.001;

  private final int release;
  private final LittleEndianWriter record = new LittleEndianWriter();
  private final NavigableMap<byte[], byte[]> reads = new TreeMap<>(Arrays::compareUnsigned);
  private final NavigableMap<byte[], byte[]> writes = new TreeMap<>(Arrays::compareUnsigned);
  private final List<Write> mutations = new ArrayList<>();
  private double clock;
  private byte[] datacenter = NONE;
  private byte @Nullable [] tenant;
  private byte[] tenantId = NONE;
  private String debugId = "";
  private long readVersion;
  private int events;

  @SuppressWarnings("ArrayRecordComponent")
  private record Write(int type, byte[] key, byte[] second) {}

  /** Starts at these Unix seconds on the client's clock. */
  public RecordBuilder(double start) {
    this(start, PROTOCOL_7_3);
  }

  public RecordBuilder(double start, long protocol) {
    this.release = (int) (protocol >>> 24) & 0xff;
    this.clock = start;
    record.i64(protocol);
  }

  public RecordBuilder datacenter(String name) {
    datacenter = name.getBytes(UTF_8);
    return this;
  }

  public RecordBuilder tenant(String name, long id) {
    tenant = name.getBytes(UTF_8);
    tenantId = new LittleEndianWriter().i64(Long.reverseBytes(id)).toArray();
    return this;
  }

  public RecordBuilder debugId(String id) {
    debugId = id;
    return this;
  }

  /** Lets time pass, or turns it back so that the next operation overlaps the last. */
  public RecordBuilder pause(double seconds) {
    clock += seconds;
    return this;
  }

  public RecordBuilder getVersion(long version) {
    return getVersion(version, TYPICAL_LATENCY, 0);
  }

  public RecordBuilder getVersion(long version, double latency, int priority) {
    readVersion = version;
    timed(0, latency).i32(priority);
    if (release >= 0x63) {
      record.i64(version);
    }
    return this;
  }

  public RecordBuilder get(String key) {
    return get(parse(key), 10, TYPICAL_LATENCY);
  }

  public RecordBuilder get(byte[] key, int size, double latency) {
    timed(1, latency).i32(size).bytes(key);
    return readConflict(key, keyAfter(key));
  }

  public RecordBuilder getRange(String begin, String end) {
    return getRange(parse(begin), parse(end), 100, TYPICAL_LATENCY);
  }

  public RecordBuilder getRange(byte[] begin, byte[] end, int size, double latency) {
    timed(2, latency).i32(size).bytes(begin).bytes(end);
    return readConflict(begin, end);
  }

  public RecordBuilder failGet(String key, int error) {
    event(4).i32(error).bytes(parse(key));
    return this;
  }

  public RecordBuilder failGetRange(String begin, String end, int error) {
    event(5).i32(error).bytes(parse(begin)).bytes(parse(end));
    return this;
  }

  public RecordBuilder readConflict(byte[] begin, byte[] end) {
    reads.put(begin, end);
    return this;
  }

  public RecordBuilder writeConflict(byte[] begin, byte[] end) {
    writes.put(begin, end);
    return this;
  }

  public RecordBuilder set(String key) {
    return mutate(SET, parse(key), "SECRET-value".getBytes(UTF_8));
  }

  public RecordBuilder clear(String begin, String end) {
    return mutate(CLEAR, parse(begin), parse(end));
  }

  /** The second parameter is the value, or the end of a clear. */
  public RecordBuilder mutate(int type, byte[] key, byte[] second) {
    mutations.add(new Write(type, key, second));
    return type == SET_VERSIONSTAMPED_KEY
        ? this
        : writeConflict(key, type == CLEAR ? second : keyAfter(key));
  }

  public RecordBuilder commit(long version) {
    return commit(version, 5 * TYPICAL_LATENCY);
  }

  public RecordBuilder commit(long version, double latency) {
    int bytes = mutations.stream().mapToInt(m -> m.key().length + m.second().length + 44).sum();
    timed(3, latency).i32(mutations.size(), bytes);
    if (release >= 0x63) {
      record.i64(version);
    }
    return body();
  }

  public RecordBuilder failCommit(int error) {
    event(6).i32(error);
    return body();
  }

  /** When the last operation ended. */
  public double clock() {
    return clock;
  }

  public int events() {
    return events;
  }

  public byte[] build() {
    return record.toArray();
  }

  String debugId() {
    return debugId;
  }

  private RecordBuilder body() {
    for (NavigableMap<byte[], byte[]> ranges : List.of(reads, writes)) {
      record.i32(ranges.size());
      ranges.forEach(this::range);
    }
    mutations.sort(
        (a, b) ->
            (a.type() == CLEAR) == (b.type() == CLEAR)
                ? Arrays.compareUnsigned(a.key(), b.key())
                : a.type() == CLEAR ? -1 : 1);
    record.i32(mutations.size());
    for (Write mutation : mutations) {
      record.u8(mutation.type());
      if (mutation.type() == CLEAR) {
        range(mutation.key(), mutation.second());
      } else {
        record.bytes(join(tenantId, mutation.key())).bytes(mutation.second());
      }
    }
    record.i64(readVersion).raw(new byte[release >= 0x71 ? 3 : release >= 0x63 ? 1 : 0]);
    return this;
  }

  private void range(byte[] begin, byte[] end) {
    if (release >= 0x63 && Arrays.equals(keyAfter(begin), end)) {
      record.bytes(join(tenantId, end)).bytes(NONE);
    } else {
      record.bytes(join(tenantId, begin)).bytes(join(tenantId, end));
    }
  }

  private LittleEndianWriter timed(int type, double latency) {
    double start = clock;
    event(type);
    clock += latency;
    // As a client does, so that it has the resolution of a double that holds the date.
    return record.f64(clock - start);
  }

  private LittleEndianWriter event(int type) {
    events++;
    record.i32(type).f64(clock);
    if (release >= 0x63) {
      record.bytes(datacenter);
    }
    if (release >= 0x71) {
      record.u8(tenant == null ? 0 : 1);
      if (tenant != null) {
        record.bytes(tenant);
      }
    }
    return record;
  }
}
