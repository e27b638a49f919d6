package io.fdblens.ingester.assemble;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static io.fdblens.ingester.source.SystemKeys.BUFFER;
import static io.fdblens.ingester.source.SystemKeys.BUFFER_END;

import com.apple.foundationdb.KeyValue;
import com.google.common.primitives.Longs;
import io.fdblens.ingester.assemble.Assembler.Sink;
import io.fdblens.ingester.assemble.Assembler.Unfinished;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.SystemKeys;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows one database's buffer from a position, and notices when a trim has overtaken it. */
public final class BufferTail {
  /** How long a client holds records before it writes them. */
  public static final int FLUSH_SECONDS = 10;

  /** A trim stops within one row of the size limit. */
  private static final int LARGEST_ROW = 100_470;

  private final KeySpace source;
  private final Sink sink;
  private final Assembler assembler;
  private Bytes cursor;
  private long through;

  /** Reads the chunks of the position's unfinished records again. */
  public BufferTail(KeySpace source, BufferPosition position, RecentIds stored, Sink sink) {
    this.source = source;
    this.sink = sink;
    this.assembler = new Assembler(stored, sink);
    this.cursor = Bytes.ofHex(position.cursor());
    this.through = position.throughVersion();
    position.unstored().forEach(id -> assembler.skip(Bytes.ofHex(id)));
    replay(position.unfinished());
  }

  private void replay(List<Unfinished> records) {
    Map<Bytes, Unfinished> unfinished = new LinkedHashMap<>();
    records.forEach(record -> unfinished.put(Bytes.ofHex(record.id()), record));
    if (!records.isEmpty() && !cursor.isEmpty()) {
      source.scan(
          Bytes.ofHex(records.get(0).firstKey()).toArray(),
          keyAfter(cursor.toArray()),
          row -> {
            assembler.replay(row, unfinished);
            return true;
          });
    }
    unfinished.forEach(assembler::checkReplayed);
  }

  /** Changes nothing, so a failed or unwanted poll can be dropped. */
  public Poll poll(int maxBytes) {
    byte[] from = cursor.isEmpty() ? BUFFER : keyAfter(cursor.toArray());
    return source.read(
        snapshot -> Poll.read(snapshot, from, end(from, snapshot.version()), maxBytes));
  }

  /** A stray key that sorts after every flush must not become the cursor of a live cluster. */
  private byte[] end(byte[] from, long version) {
    byte[] end = source.live() ? join(BUFFER, Longs.toByteArray(version + 1)) : BUFFER_END;
    return Arrays.compareUnsigned(from, end) < 0 ? end : from;
  }

  /**
   * Hands the poll's records and losses to the sink, and moves past them.
   *
   * @param limit the smallest size limit that clients may have trimmed to since the last poll
   */
  public void consume(Poll poll, long limit) {
    List<KeyValue> rows = poll.page().rows();
    boolean overtaken = overtaken(poll, limit);
    if (overtaken) {
      sink.loss(
          new Loss(
              Loss.Reason.TRIMMED,
              through,
              poll.oldestVersion(),
              0,
              poll.oldest() == null
                  ? "the buffer was emptied"
                  : "the buffer was trimmed past the last record read"));
      cursor = Bytes.EMPTY;
    }
    if (cursor.isEmpty() && !rows.isEmpty()) {
      assembler.cutAt(rows.get(0));
    }
    sink.beforePage(rows);
    rows.forEach(assembler::accept);
    if (!rows.isEmpty()) {
      byte[] last = rows.get(rows.size() - 1).getKey();
      cursor = Bytes.of(last);
      through = Math.max(through, Math.min(SystemKeys.flushVersion(last), poll.version()));
    }
    if (!poll.page().more()) {
      through = Math.max(through, poll.version());
    }
    assembler.expire(through, Assembler.MAX_WAIT);
  }

  /**
   * Whether a trim may have taken unread rows. Trims take the oldest first, so while the last key
   * read is still there, nothing after it has gone. With no such key, only a buffer that is well
   * under its limit is known not to have been trimmed. What was trimmed before the first read is
   * not a gap: history starts there.
   */
  private boolean overtaken(Poll poll, long limit) {
    if (!cursor.isEmpty()) {
      return poll.version() > through
          && (poll.oldest() == null || poll.oldest().compareTo(cursor) > 0);
    }
    if (through == 0 || poll.page().rows().isEmpty() || poll.oldestVersion() <= through) {
      return false;
    }
    return mayBeTrimmed(poll, limit);
  }

  /** Whether a trim may have taken rows from before the poll's first, which must be the oldest. */
  public static boolean mayBeTrimmed(Poll poll, long limit) {
    Chunk first = Chunk.parse(poll.page().rows().get(0));
    return (first != null && first.number() > 1)
        || (limit != ProfilingSettings.NO_LIMIT
            && poll.settings().bufferBytes() > limit - LARGEST_ROW);
  }

  public Assembler assembler() {
    return assembler;
  }

  public long throughVersion() {
    return through;
  }

  public BufferPosition position() {
    return new BufferPosition(cursor.hex(), through, assembler.unfinished(), assembler.unstored());
  }
}
