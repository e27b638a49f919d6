package io.fdblens.ingester.row;

import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.label.LabelledAttempt;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Outcome;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the row of each decoded and labelled attempt. */
public final class AttemptRows {
  /** Keeps every time, and every bucket that it falls in, within what DateTime can hold. */
  private static final double EARLIEST = 86_400;

  private static final double LATEST = 4.2e9;
  private static final long MAX_MICROS = 0xffffffffL;
  private static final int MAX_SHARED = 20_000;
  private static final LabelledAttempt.Texts NO_TEXTS = new LabelledAttempt.Texts();

  private final boolean keepValues;
  private final KeyDensity density = new KeyDensity();

  /** Attempts that agree in their dimensions share one copy of them, in printable form. */
  private final Map<Dimensions, Dimensions> shared = new HashMap<>();

  public AttemptRows(boolean keepValues) {
    this.keepValues = keepValues;
  }

  /** The true start, in Unix seconds, is the attempt's own unless its client's clock is wrong. */
  public AttemptRow of(
      ProfileRecord record,
      Attempt attempt,
      LabelledAttempt labelled,
      double rate,
      double trueStart) {
    double ownStart = attempt.start();
    long start = Math.round(1e6 * Math.max(EARLIEST, Math.min(trueStart, LATEST)));
    List<Operation> operations = operations(attempt.events(), labelled, ownStart);
    List<Write> mutations = mutations(labelled);
    Totals totals = totals(operations, mutations, labelled);
    return new AttemptRow(
        record.id(),
        record.debugId().printable(),
        dimensions(attempt, labelled, rate),
        labelled.label,
        start,
        trueStart != ownStart,
        density.add(start, totals.reads() + totals.mutations()),
        outcome(attempt),
        totals,
        operations,
        mutations,
        ranges(labelled.reads, labelled.readLabels, labelled.readTexts),
        ranges(labelled.writes, labelled.writeLabels, NO_TEXTS));
  }

  private Dimensions dimensions(Attempt attempt, LabelledAttempt labelled, double rate) {
    Bytes datacenter = Bytes.EMPTY;
    Bytes tenant = Bytes.EMPTY;
    int priority = 0;
    for (Event event : attempt.events()) {
      datacenter = event.datacenter();
      tenant = event.tenant() == null ? tenant : event.tenant();
      priority = Math.max(priority, event.priority());
    }
    Dimensions view =
        new Dimensions(labelled.shape, labelled.name, priority, datacenter, tenant, rate);
    Dimensions kept = shared.get(view);
    if (kept == null) {
      if (shared.size() == MAX_SHARED) {
        shared.clear();
      }
      Dimensions raw = view.with(Bytes::paddedCopy);
      kept = raw.with(Bytes::printable);
      shared.put(raw, kept);
    }
    return kept;
  }

  private static Outcome outcome(Attempt attempt) {
    int error = 0;
    for (Event event : attempt.events()) {
      if (event.type() == EventType.COMMIT && event.commit() != null) {
        return new Outcome(true, 0, attempt.readVersion(), event.commit().version());
      }
      // Reads that were still under way fail after the commit does, and say nothing new.
      if (event.type() == EventType.ERROR_COMMIT || (error == 0 && event.type().failed())) {
        error = event.error();
      }
    }
    return new Outcome(false, error, attempt.readVersion(), 0);
  }

  private static List<Operation> operations(
      List<Event> events, LabelledAttempt labelled, double start) {
    List<Operation> operations = new ArrayList<>(events.size());
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      operations.add(
          new Operation(
              labelled.eventLabels.getInt(i),
              event.key(),
              event.end(),
              labelled.eventTexts.get(i),
              event.type(),
              micros(event.start() - start),
              micros(event.latency()),
              event.size(),
              event.error(),
              labelled.eventFirstFetch.getInt(i),
              labelled.eventIsRange.get(i)));
    }
    return operations;
  }

  private List<Write> mutations(LabelledAttempt labelled) {
    List<Write> writes = new ArrayList<>(labelled.mutations.size());
    for (int i = 0; i < labelled.mutations.size(); i++) {
      Mutation mutation = labelled.mutations.get(i);
      writes.add(
          new Write(
              labelled.mutationLabels.getInt(i),
              mutation.key(),
              mutation.end(),
              labelled.mutationTexts.get(i),
              mutation.type(),
              mutation.value().length(),
              keepValues ? mutation.value() : Bytes.EMPTY,
              labelled.mutationIsRange.get(i)));
    }
    return writes;
  }

  private static List<ConflictRange> ranges(
      List<Range> ranges, IntList labels, LabelledAttempt.Texts texts) {
    List<ConflictRange> labelled = new ArrayList<>(ranges.size());
    for (int i = 0; i < ranges.size(); i++) {
      labelled.add(
          new ConflictRange(
              labels.getInt(i), ranges.get(i).begin(), ranges.get(i).end(), texts.get(i)));
    }
    return labelled;
  }

  /**
   * The time spent waiting is the union of the operations' spans. They are in order of completion,
   * so going backwards, each can only extend that union to an earlier start.
   */
  private static Totals totals(
      List<Operation> operations, List<Write> writes, LabelledAttempt labelled) {
    long end = 0;
    long waiting = 0;
    long waitingSince = Long.MAX_VALUE;
    long readingSince = Long.MAX_VALUE;
    int reads = 0;
    int serial = 0;
    for (int i = operations.size() - 1; i >= 0; i--) {
      Operation operation = operations.get(i);
      long from = operation.offset();
      long to = from + operation.latency();
      end = Math.max(end, to);
      waiting += Math.max(0, Math.min(to, waitingSince) - from);
      waitingSince = Math.min(waitingSince, from);
      if (operation.type().reads() && operation.firstFetch() == i) {
        reads++;
        // Rounding can make one read seem to end a microsecond after the next began.
        if (to - 1 <= readingSince) {
          serial++;
          readingSince = from;
        }
      }
    }
    long written = 0;
    for (Write write : writes) {
      written += write.bytes();
    }
    long duration = Math.min(end, MAX_MICROS);
    return new Totals(
        duration,
        Math.max(0, duration - waiting),
        reads,
        serial,
        labelled.directoryReads,
        writes.size(),
        written,
        labelled.wideClears);
  }

  private static long micros(double seconds) {
    return Math.max(0, Math.min((long) (seconds * 1e6 + 0.5), MAX_MICROS));
  }
}
