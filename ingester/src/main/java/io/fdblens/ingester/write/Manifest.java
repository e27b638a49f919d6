package io.fdblens.ingester.write;

import static java.util.Objects.requireNonNullElse;

import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.blame.Blame;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.StoredName;
import java.util.List;
import java.util.Map;

/**
 * What a batch stores beside its attempts, as JSON: all that is needed to finish it after a crash
 * and to carry on from it. Later builds must be able to read it.
 *
 * @param format raised only for a change that older builds must not pass over. Schema 1 wrote none
 * @param writer drawn at random for each batch, so that an ingester can tell its own batch from
 *     another's
 * @param day the partition, in days since 1970. It is the day on which the batch before was
 *     written, because two inserts of one batch number are deduplicated only if they share a
 *     partition
 * @param ingestedAt Unix seconds
 */
public record Manifest(
    int format,
    long batch,
    String writer,
    long day,
    long ingestedAt,
    Retention retention,
    int attempts,
    long events,
    HistoryStart start,
    Progress progress,
    List<StoredName> names,
    List<Gap> gaps,
    List<SettingsChange> settings) {
  public static final int FORMAT = 2;

  /** What comes before a cluster's first batch. */
  public static final Manifest NONE =
      new Manifest(
          FORMAT,
          0,
          "",
          0,
          0,
          new Retention(0, 0, 0),
          0,
          0,
          HistoryStart.NONE,
          new Progress("", Map.of(), 0, SampleRates.State.NONE, List.of(), ""),
          List.of(),
          List.of(),
          List.of());

  /** Stored JSON may lack these fields. */
  public Manifest {
    start = requireNonNullElse(start, HistoryStart.NONE);
    names = requireNonNullElse(names, List.of());
    gaps = requireNonNullElse(gaps, List.of());
    settings = requireNonNullElse(settings, List.of());
  }

  /** In days. */
  public record Retention(int operations, int mutations, int rollups) {}

  /**
   * The first flush that was ever read under this cluster name.
   *
   * @param time Unix seconds
   * @param untrimmed whether the buffer is known to have held every flush before it too
   */
  public record HistoryStart(long version, double time, boolean untrimmed) {
    public static final HistoryStart NONE = new HistoryStart(0, 0, false);
  }

  /** A row of {@code profiling_settings}. The time is in Unix seconds. */
  public record SettingsChange(double time, SampleRates.Period period) {}

  /**
   * Where reading stands.
   *
   * @param positions by database id, the present one last, so that one swapped out and back in is
   *     not read twice
   * @param throughTime the Unix seconds of the present position's version
   * @param fieldNames keyed hashes of the words that stay readable in masked keys
   * @param owner the uid of the resource that writes this history, or empty if none has
   */
  public record Progress(
      String databaseId,
      Map<String, BufferPosition> positions,
      double throughTime,
      SampleRates.State rates,
      List<Long> fieldNames,
      String owner) {
    /** Stored JSON may lack a field. */
    public Progress {
      fieldNames = requireNonNullElse(fieldNames, List.of());
      owner = requireNonNullElse(owner, "");
    }

    public BufferPosition position() {
      return positions.getOrDefault(databaseId, BufferPosition.START);
    }
  }

  boolean isOfSchema1() {
    return format == 0;
  }

  Blame.Mark end() {
    return new Blame.Mark(batch, progress.databaseId(), progress.position().throughVersion());
  }

  /**
   * A copy for a checkpoint, without the names, gaps and settings, which have rows of their own.
   * Names hold parts of keys and must expire, whereas a checkpoint never does.
   */
  Manifest bare(HistoryStart known) {
    return new Manifest(
        format,
        batch,
        writer,
        day,
        ingestedAt,
        retention,
        attempts,
        events,
        isOfSchema1() ? known : start,
        progress,
        List.of(),
        List.of(),
        List.of());
  }
}
