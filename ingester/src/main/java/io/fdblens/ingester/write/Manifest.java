package io.fdblens.ingester.write;

import io.fdblens.ingester.assemble.Position;
import io.fdblens.ingester.label.Name;
import io.fdblens.ingester.label.SampleRates;
import java.util.List;
import java.util.Map;

/**
 * What a batch stores beside its attempts, as JSON: all that is needed to finish it after a crash
 * and to carry on from it. Later builds must be able to read it.
 *
 * @param writer drawn at random for each batch, so that a writer knows its own
 * @param day the partition, in days since 1970. It is the day on which the batch before was
 *     written, because rivals for one batch number meet only within a partition
 * @param ingestedAt Unix seconds
 */
public record Manifest(
    long batch,
    String writer,
    long day,
    long ingestedAt,
    Retention retention,
    int attempts,
    long events,
    Progress progress,
    Settling.Step settling,
    List<Name> names,
    List<Gap> gaps,
    List<SettingsChange> settings) {
  /** In days. */
  public record Retention(int operations, int mutations, int rollups) {}

  /** A row of {@code profiling_settings}. The time is in Unix seconds. */
  public record SettingsChange(double time, SampleRates.Period period) {}

  /**
   * Where reading stands.
   *
   * @param positions by database id, the present one last, so that one swapped out and back in is
   *     not read twice
   * @param throughTime the Unix seconds of the present position's version
   */
  public record Progress(
      String databaseId,
      Map<String, Position> positions,
      double throughTime,
      SampleRates.State rates) {}

  /** What comes before a cluster's first batch. */
  public static final Manifest NONE =
      new Manifest(
          0,
          "",
          0,
          0,
          new Retention(0, 0, 0),
          0,
          0,
          new Progress("", Map.of(), 0, SampleRates.State.NONE),
          Settling.after(0).step(0, 0, 0, false),
          List.of(),
          List.of(),
          List.of());
}
