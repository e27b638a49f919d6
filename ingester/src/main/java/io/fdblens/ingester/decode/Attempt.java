package io.fdblens.ingester.decode;

import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.SystemKeys;
import java.util.List;

/** A decoded record. Its events are in order of completion. */
public record Attempt(long protocol, List<Event> events) {
  private static final Bytes CLIENT_INFO = Bytes.of(SystemKeys.CLIENT_INFO);

  /** Whether this is the profiler flushing or trimming its own buffer. */
  public boolean byProfiler() {
    for (Event event : events) {
      if (event.key().startsWith(CLIENT_INFO)) {
        return true;
      }
      if (event.commit() != null) {
        for (Mutation mutation : event.commit().mutations()) {
          if (mutation.key().startsWith(CLIENT_INFO)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** 0 if no event tells it. */
  public long readVersion() {
    for (Event event : events) {
      if (event.readVersion() > 0) {
        return event.readVersion();
      }
    }
    return 0;
  }

  /** Unix seconds on the client's clock. */
  public double start() {
    double start = Double.MAX_VALUE;
    for (Event event : events) {
      start = event.start() < start ? event.start() : start;
    }
    return start;
  }
}
