package io.fdblens.ingester.decode;

import com.google.common.io.LittleEndianDataOutputStream;
import io.fdblens.ingester.source.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes an attempt as a record of protocol 7.3, in the layout that {@link Decoder} describes. */
public final class Encoder {
  private static final long PROTOCOL = 0x0FDB00B073000000L;

  private final ByteArrayOutputStream record = new ByteArrayOutputStream();
  private final LittleEndianDataOutputStream out = new LittleEndianDataOutputStream(record);

  private Encoder() {}

  public static byte[] encode(Attempt attempt) {
    Encoder encoder = new Encoder();
    try {
      encoder.out.writeLong(PROTOCOL);
      for (Event event : attempt.events()) {
        encoder.event(event);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return encoder.record.toByteArray();
  }

  private void event(Event event) throws IOException {
    EventType type = event.type();
    out.writeInt(type.code());
    out.writeDouble(event.start());
    bytes(event.datacenter());
    out.writeBoolean(event.tenant() != null);
    if (event.tenant() != null) {
      bytes(event.tenant());
    }
    if (type.failed()) {
      out.writeInt(event.error());
    } else {
      out.writeDouble(event.latency());
    }
    if (event.commit() != null) {
      commit(event, event.commit());
    } else if (type.reads()) {
      if (!type.failed()) {
        out.writeInt(event.size());
      }
      bytes(event.key());
      if (type.readsRange()) {
        bytes(event.end());
      }
    } else {
      out.writeInt(event.priority());
      out.writeLong(event.readVersion());
    }
  }

  private void commit(Event event, Commit commit) throws IOException {
    if (!event.type().failed()) {
      out.writeInt(commit.reportedMutations());
      out.writeInt(event.size());
      out.writeLong(commit.version());
    }
    for (List<Range> ranges : List.of(commit.reads(), commit.writes())) {
      out.writeInt(ranges.size());
      for (Range range : ranges) {
        range(range.begin(), range.end());
      }
    }
    out.writeInt(commit.mutations().size());
    for (Mutation mutation : commit.mutations()) {
      out.writeByte(mutation.type().code());
      if (mutation.type() == MutationType.CLEAR) {
        range(mutation.key(), mutation.end());
      } else {
        bytes(mutation.key());
        bytes(mutation.value());
      }
    }
    out.writeLong(event.readVersion());
    out.writeBoolean(commit.reportConflictingKeys());
    // Not lock aware, and no span.
    out.writeShort(0);
  }

  private void range(Bytes begin, Bytes end) throws IOException {
    out.writeInt(begin.length() + (end.isEmpty() ? 1 : 0));
    out.write(begin.array(), begin.offset(), begin.length());
    if (end.isEmpty()) {
      out.write(0);
    }
    bytes(end);
  }

  private void bytes(Bytes bytes) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.array(), bytes.offset(), bytes.length());
  }
}
