package io.fdblens.ingester.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;

/** Writes one line for each record, with keys as fdbcli shows them and values only as sizes. */
final class RecordJsonWriter {
  private static final List<String> PRIORITIES = List.of("default", "batch", "immediate");

  private final JsonGenerator json;

  RecordJsonWriter(OutputStream out) throws IOException {
    json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
  }

  void write(ProfileRecord record, Attempt attempt) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", record.id().toString());
    // The client has escaped it already.
    json.writeStringField("debug_id", record.debugId().printable().latin1());
    json.writeStringField(
        "protocol", "0x" + HexFormat.of().withUpperCase().toHexDigits(attempt.protocol()));
    json.writeNumberField("chunks", record.chunks().size());
    json.writeNumberField("flushes", record.flushes());
    json.writeBooleanField("profiler", attempt.byProfiler());
    json.writeArrayFieldStart("events");
    for (Event event : attempt.events()) {
      event(event);
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
  }

  void flush() throws IOException {
    json.flush();
  }

  private void event(Event event) throws IOException {
    EventType type = event.type();
    json.writeStartObject();
    json.writeStringField("op", type.label());
    seconds("start", event.start());
    json.writeStringField("dc", event.datacenter().toString());
    if (event.tenant() != null) {
      json.writeStringField("tenant", event.tenant().toString());
    }
    if (type.failed()) {
      json.writeNumberField("error", event.error());
    } else {
      seconds("latency", event.latency());
    }
    if (type.reads() && !type.failed()) {
      json.writeNumberField("size", event.size());
    }
    if (type.readsKey()) {
      json.writeStringField("key", event.key().toString());
    } else if (type.readsRange()) {
      json.writeStringField("begin", event.key().toString());
      json.writeStringField("end", event.end().toString());
    } else if (event.commit() != null) {
      commit(event, event.commit());
    } else {
      json.writeStringField("priority", PRIORITIES.get(event.priority()));
      json.writeNumberField("read_version", event.readVersion());
    }
    json.writeEndObject();
  }

  private void commit(Event event, Commit commit) throws IOException {
    if (!event.type().failed()) {
      json.writeNumberField("num_mutations", commit.reportedMutations());
      json.writeNumberField("commit_bytes", event.size());
      json.writeNumberField("commit_version", commit.version());
    }
    ranges("read_ranges", commit.reads());
    ranges("write_ranges", commit.writes());
    json.writeArrayFieldStart("mutations");
    for (Mutation mutation : commit.mutations()) {
      json.writeStartObject();
      json.writeStringField("type", mutation.type().label());
      json.writeStringField("key", mutation.key().toString());
      if (mutation.type() == MutationType.CLEAR) {
        json.writeStringField("end", end(mutation.key(), mutation.end()));
      } else {
        json.writeNumberField("value_size", mutation.value().length());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeNumberField("read_version", event.readVersion());
    json.writeBooleanField("report_conflicting_keys", commit.reportConflictingKeys());
  }

  /** The shortest digits that give the same double, with no exponent. */
  private void seconds(String name, double value) throws IOException {
    json.writeFieldName(name);
    json.writeNumber(new BigDecimal(NumberOutput.toString(value, true)).toPlainString());
  }

  private void ranges(String name, List<Range> ranges) throws IOException {
    json.writeArrayFieldStart(name);
    for (Range range : ranges) {
      json.writeArray(
          new String[] {range.begin().toString(), end(range.begin(), range.end())}, 0, 2);
    }
    json.writeEndArray();
  }

  private static String end(Bytes begin, Bytes end) {
    return end.isEmpty() ? begin + "\\x00" : end.toString();
  }
}
