package io.fdblens.ingester.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.ingester.blame.BlamedConflict;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.row.Dimensions;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.traffic.Estimates;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds one insert into the summaries table after another, in one pass over the attempts. */
public final class Summariser {
  /** A rollup has rows of 10 s, five minutes and an hour. */
  private static final long STEPS = 3;

  private final KeyCounts keys = new KeyCounts();
  private final SymptomRows symptoms = new SymptomRows();
  private final StartRows starts = new StartRows();
  private final Set<Kind> stored;
  private SummaryBlock block;
  private Rollups rollups;
  private long attempts;
  private long events;

  /** The rows to insert, and their estimates by the id of the transaction's name. */
  public record Result(NativeBlock rows, Map<Integer, Estimates> estimates) {}

  /** Leaves out the kinds of row that are stored already. */
  public Summariser(Set<Kind> stored) {
    this.stored = stored;
    block = new SummaryBlock(stored);
    rollups = new Rollups(block);
  }

  public void add(AttemptRow attempt) {
    rollups.add(attempt);
    symptoms.add(attempt);
    starts.add(attempt);
    keys.add(attempt);
    attempts++;
    events += attempt.operations().size();
  }

  public void add(List<BlamedConflict> conflicts) {
    ConflictRows.write(conflicts, block);
  }

  /** The conflicts that fit in so many bytes. Most share their rows with others. */
  public static int conflictsIn(long bytes) {
    return (int) Math.max(1, bytes / SummaryRow.BYTES);
  }

  /** Of the documents that agree in kind, bucket, number and id, the greatest sequence holds. */
  public void addDocument(
      Kind kind, long bucket, int number, String id, long sequence, byte[] json) {
    block.add(document(kind, bucket, number, id, sequence, json));
  }

  /** About the size of the insert so far. */
  public long bytes() {
    long rows =
        STEPS * (rollups.openRows() + symptoms.openRows())
            + starts.openRows()
            + keys.expectedRows();
    return block.bytes() + SummaryRow.BYTES * rows;
  }

  /** Ends the insert with its checkpoint, whose row counts what was added on this day. */
  public Result finish(long day, long sequence, byte[] checkpoint) {
    rollups.write();
    symptoms.write(block);
    starts.write(block);
    keys.write(block);
    SummaryRow row = document(Kind.CHECKPOINT, day * 86_400, 0, "", sequence, checkpoint);
    row.sampled = attempts;
    row.events = events;
    block.add(row);

    Result finished = block.finish();
    keys.release();
    block = new SummaryBlock(stored);
    rollups = new Rollups(block);
    attempts = 0;
    events = 0;
    return finished;
  }

  private static SummaryRow document(
      Kind kind, long bucket, int number, String id, long sequence, byte[] json) {
    SummaryRow row = new SummaryRow(kind, 0, bucket, Dimensions.NONE);
    row.label = number;
    row.id = Bytes.of(id.getBytes(UTF_8));
    row.sequence = sequence;
    row.document = Bytes.of(json);
    return row;
  }
}
