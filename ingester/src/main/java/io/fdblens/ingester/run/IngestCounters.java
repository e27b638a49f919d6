package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import java.util.HashMap;
import java.util.Map;

/** What an ingester has read, stored and lost since its process started. */
public final class IngestCounters {
  private final Map<String, Long> lostByReason = new HashMap<>();
  private long records;
  private long events;
  private long bytesRead;
  private long gaps;
  private long errors;

  synchronized void addBatch(Manifest manifest) {
    records += manifest.attempts();
    events += manifest.events();
    gaps += manifest.gaps().size();
    for (Gap gap : manifest.gaps()) {
      lostByReason.merge(gap.reason(), gap.records(), Long::sum);
    }
  }

  synchronized void addBytesRead(long bytes) {
    bytesRead += bytes;
  }

  synchronized void addError() {
    errors++;
  }

  public synchronized long records() {
    return records;
  }

  public synchronized long events() {
    return events;
  }

  public synchronized long gaps() {
    return gaps;
  }

  synchronized long bytesRead() {
    return bytesRead;
  }

  synchronized long errors() {
    return errors;
  }

  synchronized long lostRecords(Loss.Reason reason) {
    return lostByReason.getOrDefault(reason.label(), 0L);
  }
}
