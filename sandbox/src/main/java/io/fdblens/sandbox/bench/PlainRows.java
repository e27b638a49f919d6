package io.fdblens.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** A batch of the plain layout's rows in RowBinary, in the column order of plain_tables.sql. */
final class PlainRows {
  /** Without these the plain layout would have a label for almost every key under them. */
  private static final List<String> BINARY_PREFIXES = List.of("\\x15\\x0d", "\\x15\\x18", "\\xff");

  private static final int TABLE_BYTES = 256_000_000;
  private static final float RATE = 0.25f;

  private final ByteBuffer operations = buffer();
  private final ByteBuffer mutations = buffer();
  private final ByteBuffer ranges = buffer();
  private final NavigableSet<Bytes> prefixes = new TreeSet<>();
  private final Bytes cluster;
  private int records;

  /** No prefix may begin with another. */
  PlainRows(String cluster, List<String> prefixes) {
    this.cluster = text(cluster);
    prefixes.forEach(prefix -> this.prefixes.add(Bytes.parse(prefix)));
    BINARY_PREFIXES.forEach(prefix -> this.prefixes.add(Bytes.parse(prefix)));
  }

  void add(ProfileRecord record, List<Event> events) {
    records++;
    for (int seq = 0; seq < events.size(); seq++) {
      Event event = events.get(seq);
      Commit commit = event.commit();
      boolean writes = commit != null && !commit.mutations().isEmpty();
      Bytes key = commit != null && writes ? commit.mutations().get(0).key() : event.key();
      begin(operations, record, event, seq, key);
      strings(operations, text(event.type().label()), event.datacenter(), event.key(), event.end())
          .putDouble(event.latency())
          .putInt(event.size())
          .putShort((short) event.error())
          .putLong(event.readVersion())
          .putLong(commit == null ? 0 : commit.version());
      if (commit != null) {
        int number = 0;
        for (Mutation write : commit.mutations()) {
          begin(mutations, record, event, seq, write.key()).putInt(number++);
          strings(mutations, text(write.type().label()), write.key(), write.end())
              .putInt(write.value().length());
        }
        addRanges(record, event, seq, "read", commit.reads());
        addRanges(record, event, seq, "write", commit.writes());
      }
    }
  }

  boolean holds(int enough) {
    return records >= enough || ranges.position() + mutations.position() > TABLE_BYTES / 2;
  }

  /** The rows of each table that has some. They last until the next record is added. */
  Map<String, Bytes> take() {
    ImmutableMap.Builder<String, Bytes> tables = ImmutableMap.builder();
    ImmutableMap.of("operations", operations, "mutations", mutations, "conflict_ranges", ranges)
        .forEach(
            (table, rows) -> {
              if (rows.position() > 0) {
                tables.put(table, new Bytes(rows.array(), rows.arrayOffset(), rows.position()));
              }
              rows.clear();
            });
    records = 0;
    return tables.buildOrThrow();
  }

  private void addRanges(ProfileRecord record, Event event, int seq, String kind, List<Range> all) {
    int number = 0;
    for (Range range : all) {
      begin(ranges, record, event, seq, range.begin()).putInt(number++);
      strings(ranges, text(kind), range.begin(), range.end());
    }
  }

  private ByteBuffer begin(ByteBuffer row, ProfileRecord record, Event event, int seq, Bytes key) {
    Bytes nearest = prefixes.floor(key);
    Bytes prefix =
        nearest != null && key.startsWith(nearest)
            ? nearest
            : key.slice(0, Math.min(16, key.length()));
    return strings(row.putLong((long) (event.start() * 1000)), cluster, prefix)
        .put(record.id().array(), record.id().offset(), record.id().length())
        .putShort((short) seq)
        .putFloat(RATE);
  }

  private static ByteBuffer strings(ByteBuffer row, Bytes... values) {
    for (Bytes value : values) {
      int length = value.length();
      for (; length >= 0x80; length >>>= 7) {
        row.put((byte) (length | 0x80));
      }
      row.put((byte) length).put(value.array(), value.offset(), value.length());
    }
    return row;
  }

  private static Bytes text(String text) {
    return Bytes.of(text.getBytes(UTF_8));
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocate(TABLE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
