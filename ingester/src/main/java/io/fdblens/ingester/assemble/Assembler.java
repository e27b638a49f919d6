package io.fdblens.ingester.assemble;

import static io.fdblens.ingester.assemble.Loss.Reason.INCOMPLETE;
import static io.fdblens.ingester.assemble.Loss.Reason.UNDECODABLE;
import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.google.common.collect.EvictingQueue;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.SystemKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Joins rows of the buffer, given in key order, into records. Each id ends as one record or one
 * loss, however often its client wrote its chunks. A client writes a record's chunks in order and
 * may start again from an earlier one, with other clients' rows in between.
 */
public final class Assembler {
  /** A transaction holds 10 MB at most, and its record repeats the keys that it read. */
  public static final int MAX_RECORD_BYTES = 32_000_000;

  public static final int MAX_PENDING_BYTES = 48_000_000;
  public static final int MAX_PENDING_RECORDS = 256;

  /** Long enough for a client to sit out a few recoveries, each of which skips 100 s or more. */
  public static final long MAX_WAIT = 600 * VERSIONS_PER_SECOND;

  private final RecentIds done;
  private final Sink sink;
  private final Map<Bytes, Pending> pending = new LinkedHashMap<>();
  private final Queue<String> unstored = EvictingQueue.create(32);
  private long pendingBytes;

  /** Receives each record id once: as a record, or as a loss. */
  public interface Sink {
    /** Returns whether the record will be in ClickHouse, where a restart finds its id again. */
    boolean record(ProfileRecord record);

    void loss(Loss loss);

    /** Comes before the records of a page of rows, and lets it look at some of them first. */
    default void beforePage(List<KeyValue> rows) {}
  }

  /** A record that waits for more chunks. Its id and first key are in hex. */
  public record Unfinished(String id, String firstKey) {}

  private static final class Pending {
    final List<Chunk> chunks = new ArrayList<>();
    long bytes;

    Chunk first() {
      return chunks.get(0);
    }
  }

  public Assembler(RecentIds done, Sink sink) {
    this.done = done;
    this.sink = sink;
  }

  public void accept(KeyValue row) {
    Chunk chunk = Chunk.parse(row);
    if (chunk == null) {
      long version = SystemKeys.flushVersion(row.getKey());
      sink.loss(new Loss(UNDECODABLE, version, version, 1, "a key in the buffer is malformed"));
      return;
    }
    expire(chunk.version(), MAX_WAIT);
    done.advanceTo(chunk.version());
    if (chunk.count() == 1 && (pending.isEmpty() || !pending.containsKey(chunk.id()))) {
      finish(List.of(chunk));
    } else if (!done.contains(chunk.id())) {
      add(chunk);
    }
  }

  /** The record that a row holds, or null if it holds only part of one. */
  public static @Nullable ProfileRecord wholeRecord(KeyValue row) {
    Chunk chunk = Chunk.parse(row);
    return chunk == null || chunk.count() > 1 ? null : join(List.of(chunk));
  }

  private void add(Chunk chunk) {
    Pending record = pending.computeIfAbsent(chunk.id(), id -> new Pending());
    if (chunk.number() <= record.chunks.size()) {
      return;
    }
    record.chunks.add(chunk);
    int bytes = chunk.row().getKey().length + chunk.row().getValue().length;
    record.bytes += bytes;
    pendingBytes += bytes;
    if (chunk.number() > record.chunks.size() || chunk.count() != record.first().count()) {
      abandon(record, INCOMPLETE, "an earlier chunk of a record is missing");
    } else if (record.bytes > MAX_RECORD_BYTES) {
      abandon(record, UNDECODABLE, "a record is over the limit of 32 MB");
    } else if (chunk.number() == chunk.count()) {
      release(record);
      finish(record.chunks);
    }
    while (pendingBytes > MAX_PENDING_BYTES || pending.size() > MAX_PENDING_RECORDS) {
      abandon(oldest(), INCOMPLETE, "too many records were waiting for chunks");
    }
  }

  /** Gives up on the records that have waited longer than this by this version. */
  public void expire(long version, long wait) {
    while (!pending.isEmpty() && version - oldest().first().version() > wait) {
      abandon(oldest(), INCOMPLETE, "the last chunks of a record never came");
    }
  }

  /** Gives up on every record that is waiting. */
  public void abandonAll(String why) {
    while (!pending.isEmpty()) {
      abandon(oldest(), INCOMPLETE, why);
    }
  }

  /**
   * Takes the oldest row that a trim has left. If the trim took the first chunks of its record, the
   * record is skipped without a loss of its own: it belongs to the trim's gap, or to the time
   * before history began.
   */
  public void cutAt(KeyValue row) {
    Chunk chunk = Chunk.parse(row);
    if (chunk != null && chunk.number() > 1 && !pending.containsKey(chunk.id())) {
      skip(chunk.id());
    }
  }

  /** Ignores the id from now on, though it is not in ClickHouse. */
  void skip(Bytes id) {
    done.add(id);
    unstored.add(id.hex());
  }

  /** Takes a chunk again after a restart, if it belongs to one of these records. */
  void replay(KeyValue row, Map<Bytes, Unfinished> unfinished) {
    Chunk chunk = Chunk.parse(row);
    if (chunk != null && unfinished.containsKey(chunk.id()) && !done.contains(chunk.id())) {
      add(chunk);
    }
  }

  /** Reports the record if the replay found none of it. */
  void checkReplayed(Bytes id, Unfinished record) {
    if (!pending.containsKey(id) && !done.contains(id)) {
      skip(id);
      long version = SystemKeys.flushVersion(Bytes.ofHex(record.firstKey()).toArray());
      sink.loss(
          new Loss(INCOMPLETE, version, version, 1, "the first chunks of a record were trimmed"));
    }
  }

  public List<Unfinished> unfinished() {
    return pending.values().stream()
        .map(
            record ->
                new Unfinished(
                    record.first().id().hex(), Bytes.of(record.first().row().getKey()).hex()))
        .toList();
  }

  /**
   * The most recent ids, in hex, that were skipped or lost. ClickHouse has no row for them, so a
   * restart must be told of them.
   */
  List<String> unstored() {
    return List.copyOf(unstored);
  }

  public long pendingBytes() {
    return pendingBytes;
  }

  private void finish(List<Chunk> chunks) {
    Bytes id = chunks.get(0).id();
    if (done.add(id) && !sink.record(join(chunks))) {
      unstored.add(id.hex());
    }
  }

  private static ProfileRecord join(List<Chunk> chunks) {
    Chunk last = chunks.get(chunks.size() - 1);
    List<KeyValue> rows = List.of(last.row());
    byte[] payload = last.row().getValue();
    int flushes = 1;
    if (chunks.size() > 1) {
      rows = chunks.stream().map(Chunk::row).toList();
      payload = ByteArrayUtil.join(rows.stream().map(KeyValue::getValue).toArray(byte[][]::new));
      flushes = (int) chunks.stream().map(Chunk::versionstamp).distinct().count();
    }
    return new ProfileRecord(
        last.id(), last.debugId(), last.version(), Bytes.of(payload), rows, flushes);
  }

  private void abandon(Pending record, Loss.Reason reason, String detail) {
    release(record);
    skip(record.first().id());
    long version = record.first().version();
    sink.loss(new Loss(reason, version, version, 1, detail));
  }

  private void release(Pending record) {
    pending.remove(record.first().id());
    pendingBytes -= record.bytes;
  }

  private Pending oldest() {
    return pending.values().iterator().next();
  }
}
