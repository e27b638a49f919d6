package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.SampleRates.Period;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.HistoryStart;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Handles a ClickHouse that has lost batches while this process ran, by a restore or a drop.
 * Reading resumes at the position that ClickHouse still has. Records that are still in the buffer
 * are read again, and the others look trimmed. After a drop no position is left, so the gap is made
 * from what this process remembers.
 *
 * @param remembered the last batch that this process saw stored
 * @param stored the last one that ClickHouse has now
 */
record LostBatches(Manifest remembered, Manifest stored) {
  private static final Logger LOG = LoggerFactory.getLogger(LostBatches.class);

  private static final String DETAIL =
      "ClickHouse lost these records in a restore or a drop, and the buffer no longer has them";

  private boolean happened() {
    return stored.batch() < remembered.batch();
  }

  void log() {
    if (happened()) {
      LOG.warn(
          "ClickHouse has gone back from batch {} to {}; reading again what the buffer still has",
          remembered.batch(),
          stored.batch());
    }
  }

  HistoryStart historyStart() {
    return stored.start().version() == 0 ? remembered.start() : stored.start();
  }

  /**
   * Adds what this process remembers and ClickHouse has lost: the past sample rates, of which
   * FoundationDB keeps only the last three, and after a drop the gap since history began.
   */
  ResumePoint adjust(ResumePoint start, Poll now, Timestamps timestamps) {
    if (!happened()) {
      return start;
    }
    boolean sameDatabase = remembered.progress().databaseId().equals(start.databaseId());
    SampleRates.State rates = sameDatabase ? remembered.progress().rates() : start.rates();
    HistoryStart began = remembered.start();
    if (stored.start().version() > 0 || began.version() == 0) {
      return new ResumePoint(
          start.databaseId(),
          start.position(),
          start.others(),
          rates,
          start.replaced(),
          start.gaps());
    }
    long oldest = now.oldestVersion();
    Loss lost = new Loss(Loss.Reason.RESTORED, began.version(), oldest, 0, DETAIL);
    boolean bufferHasAll = sameDatabase && oldest <= began.version();
    return new ResumePoint(
        start.databaseId(),
        start.position().idleUntil(oldest),
        start.others(),
        rates,
        start.replaced(),
        bufferHasAll
            ? List.of()
            : List.of(GapBuilder.gap(lost, began.time(), timestamps.seconds(oldest))));
  }

  /** The changes of settings whose rows were lost. */
  List<Period> lostSettings(ResumePoint start) {
    return happened()
        ? start.rates().periods().stream()
            .filter(period -> !stored.progress().rates().periods().contains(period))
            .toList()
        : List.of();
  }

  /**
   * Gives a gap the reason "restored" in place of "trimmed" if its records had once been stored.
   */
  Gap explain(Gap gap) {
    boolean hadBeenStored =
        happened()
            && gap.reason().equals(Loss.Reason.TRIMMED.label())
            && gap.fromVersion() < remembered.progress().position().throughVersion();
    return hadBeenStored
        ? new Gap(
            gap.fromTime(),
            gap.toTime(),
            Loss.Reason.RESTORED.label(),
            gap.records(),
            false,
            gap.fromVersion(),
            gap.toVersion(),
            DETAIL)
        : gap;
  }
}
