package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static io.fdblens.core.keys.KeyText.parse;
import static io.fdblens.ingester.source.SystemKeys.CLIENT_INFO;
import static io.fdblens.ingester.source.SystemKeys.GLOBAL_CONFIG;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.ingester.source.KeySpace.Snapshot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster says about its profiling at one version.
 *
 * @param databaseId empty if the cluster has none
 * @param sampleRate from 0, which is off, to 1
 * @param rateIsSet false if the rate is absent or "default". Each client then goes by its knob
 *     csi_sampling_probability, which is off unless someone set it
 * @param sizeLimit in bytes, or {@link #NO_LIMIT}
 * @param history the last changes to any global setting, oldest first; none before 7.0
 */
public record ProfilingSettings(
    String databaseId,
    double sampleRate,
    boolean rateIsSet,
    long sizeLimit,
    long bufferBytes,
    List<Change> history) {
  /** Marks the id that 7.1 and 7.2 give a database. An upgrade to 7.3 draws a new one. */
  private static final String EARLY_ID = "early-";

  public static final long NO_LIMIT = -1;

  /** FoundationDB forgets older ones. */
  public static final int HISTORY_LENGTH = 3;

  static final Bytes RATE = Bytes.parse("config/fdb_client_info/client_txn_sample_rate");
  static final Bytes LIMIT = Bytes.parse("config/fdb_client_info/client_txn_size_limit");

  private static final byte[] CURRENT = join(GLOBAL_CONFIG, parse("k/"));
  private static final byte[] HISTORY = join(GLOBAL_CONFIG, parse("h/"));
  private static final byte[] LAST_CHANGE = join(GLOBAL_CONFIG, parse("v"));
  private static final byte[] RATE_BEFORE_7 = join(CLIENT_INFO, parse("client_txn_sample_rate/"));
  private static final byte[] LIMIT_BEFORE_7 = join(CLIENT_INFO, parse("client_txn_size_limit/"));

  /** A setting is null if the change left it alone. */
  public record Change(long version, @Nullable Double sampleRate, @Nullable Long sizeLimit) {}

  public static ProfilingSettings read(Snapshot snapshot) {
    List<Change> history = new ArrayList<>();
    for (KeyValue row : snapshot.all(HISTORY, strinc(HISTORY))) {
      try {
        history.add(ConfigHistory.change(version(row), row.getValue()));
      } catch (IndexOutOfBoundsException unreadable) {
        // It may have changed anything, so the entries before it no longer tell what was in force.
        history.clear();
      }
    }
    byte[] lastChange = history.isEmpty() ? snapshot.get(LAST_CHANGE) : null;
    if (lastChange != null && lastChange.length >= Long.BYTES) {
      history.add(new Change(ByteBuffer.wrap(lastChange).getLong(), null, null));
    }
    byte[] rate = snapshot.get(join(CURRENT, RATE.toArray()));
    byte[] limit = snapshot.get(join(CURRENT, LIMIT.toArray()));
    String databaseId = databaseId(snapshot);
    long bytes = littleEndian(snapshot.get(SystemKeys.BUFFER_COUNTER), 0);
    if (history.isEmpty() && rate == null && limit == null) {
      long unset = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
      double earlyRate = Double.longBitsToDouble(littleEndian(snapshot.get(RATE_BEFORE_7), unset));
      return new ProfilingSettings(
          databaseId,
          effective(earlyRate),
          Double.isFinite(earlyRate),
          littleEndian(snapshot.get(LIMIT_BEFORE_7), NO_LIMIT),
          bytes,
          history);
    }
    boolean rateIsSet = onlyElement(rate) instanceof Double value && Double.isFinite(value);
    return new ProfilingSettings(databaseId, rate(rate), rateIsSet, limit(limit), bytes, history);
  }

  private static String databaseId(Snapshot snapshot) {
    byte[] id = snapshot.get(SystemKeys.CLUSTER_ID);
    if (id != null && id.length > 8) {
      return HexFormat.of().formatHex(id, 8, id.length);
    }
    byte[] early = snapshot.get(SystemKeys.EARLY_CLUSTER_ID);
    return early == null ? "" : EARLY_ID + HexFormat.of().formatHex(early);
  }

  /** Whether a database that had the first id can have the second now, after an upgrade. */
  public static boolean mayBecome(String before, String now) {
    return before.isEmpty()
        || (before.startsWith(EARLY_ID) && !now.isEmpty() && !now.startsWith(EARLY_ID));
  }

  /** The version of a row of the history, and 0 for any other row. */
  static long version(KeyValue row) {
    byte[] key = row.getKey();
    return key.length >= HISTORY.length + Long.BYTES
            && Arrays.equals(key, 0, HISTORY.length, HISTORY, 0, HISTORY.length)
        ? ByteBuffer.wrap(key).getLong(HISTORY.length)
        : 0;
  }

  static double rate(byte @Nullable [] tuple) {
    return onlyElement(tuple) instanceof Double rate ? effective(rate) : 0;
  }

  static long limit(byte @Nullable [] tuple) {
    return onlyElement(tuple) instanceof Long limit ? Math.max(limit, NO_LIMIT) : NO_LIMIT;
  }

  /** Null unless the bytes are a tuple of one. FoundationDB treats anything else as unset. */
  static @Nullable Object onlyElement(byte @Nullable [] tuple) {
    try {
      List<Object> items = tuple == null ? List.of() : Tuple.fromBytes(tuple).getItems();
      return items.size() == 1 ? items.get(0) : null;
    } catch (IllegalArgumentException notATuple) {
      return null;
    }
  }

  /** Infinity stands for "default", which is off. */
  private static double effective(double rate) {
    return Double.isFinite(rate) ? Math.max(0, Math.min(1, rate)) : 0;
  }

  private static long littleEndian(byte @Nullable [] value, long absent) {
    return value == null || value.length != Long.BYTES
        ? absent
        : ByteBuffer.wrap(value).order(LITTLE_ENDIAN).getLong();
  }
}
