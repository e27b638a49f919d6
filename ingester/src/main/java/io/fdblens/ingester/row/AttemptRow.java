package io.fdblens.ingester.row;

import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the {@code attempts} table, made from a record or read back. Summaries are made from
 * nothing else, so one that a crash has lost can be made again. Times are microseconds. Its bytes
 * are views of a whole record, so whatever outlives it must copy them.
 *
 * @param label what it wrote most, or else read most
 * @param keysSummarised whether traffic was so dense that its keys go into summaries of 10 s
 * @param mutations empty once they have expired, as the ranges are
 * @param otherReads the read conflict ranges that repeat no operation
 * @param otherWrites the write conflict ranges that repeat no mutation
 */
public record AttemptRow(
    Bytes id,
    Bytes debugId,
    Dimensions dimensions,
    int label,
    long start,
    boolean clockCorrected,
    boolean keysSummarised,
    Outcome outcome,
    Totals totals,
    List<Operation> operations,
    List<Write> mutations,
    List<ConflictRange> otherReads,
    List<ConflictRange> otherWrites) {

  /** A version is 0 where there is none, and so is the error. */
  public record Outcome(boolean committed, int error, long readVersion, long commitVersion) {}

  /**
   * Sums over the attempt. A scan is one read, however many fetches it took.
   *
   * @param idle the part of the duration with no request under way
   * @param serialReads the longest chain of reads, each after the last
   */
  public record Totals(
      long duration,
      long idle,
      long reads,
      long serialReads,
      long directoryReads,
      long mutations,
      long writeBytes,
      long wideClears) {}

  /** A labelled key, or a range if it has an end. */
  public interface Keys {
    int label();

    Bytes key();

    Bytes end();

    /** How a template reads it, or empty. */
    Bytes text();

    /** A hash that stands for the key and the end together. */
    default long fingerprint() {
      return HashCommon.mix(key().fingerprint()) + end().fingerprint();
    }
  }

  /**
   * One event.
   *
   * @param offset from the attempt's start
   * @param firstFetch the index of the fetch that began its scan, or else its own
   * @param isRange whether its keys are a read conflict range too
   */
  public record Operation(
      int label,
      Bytes key,
      Bytes end,
      Bytes text,
      EventType type,
      long offset,
      long latency,
      long size,
      int error,
      int firstFetch,
      boolean isRange)
      implements Keys {}

  /**
   * One mutation.
   *
   * @param value empty unless values are kept
   * @param isRange whether its keys are a write conflict range too
   */
  public record Write(
      int label,
      Bytes key,
      Bytes end,
      Bytes text,
      MutationType type,
      long valueSize,
      Bytes value,
      boolean isRange)
      implements Keys {
    public long bytes() {
      return key.length() + end.length() + valueSize;
    }
  }

  public record ConflictRange(int label, Bytes key, Bytes end, Bytes text) implements Keys {}

  /** Its commit or failed commit, if it made one. */
  public @Nullable Operation commit() {
    for (int i = operations.size() - 1; i >= 0; i--) {
      EventType type = operations.get(i).type();
      if (type == EventType.COMMIT || type == EventType.ERROR_COMMIT) {
        return operations.get(i);
      }
    }
    return null;
  }

  /** When it sent its commit, or its start if it sent none. */
  public long commitTime() {
    Operation commit = commit();
    return start + (commit == null ? 0 : commit.offset());
  }
}
