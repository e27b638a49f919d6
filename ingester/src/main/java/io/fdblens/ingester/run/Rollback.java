package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.SampleRates.Period;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.HistoryStart;
import java.util.List;

/**
 * Accounts for batches that ClickHouse has lost under this process, by a restore or a drop. Reading
 * goes on from the position that is stored, so what the buffer still has is read again, and the
 * rest is found to be trimmed. If no position is left, only this process knows that there was a
 * history.
 *
 * @param remembered the last batch that this process saw stored
 * @param stored the last one that ClickHouse has now
 */
record Rollback(Manifest remembered, Manifest stored) {
  private static final String DETAIL =
      "ClickHouse lost these records in a restore or a drop, and the buffer no longer has them";

  boolean happened() {
    return stored.batch() < remembered.batch();
  }

  HistoryStart historyStart() {
    return stored.start().version() == 0 ? remembered.start() : stored.start();
  }

  /** The cluster remembers fewer changes of the sample rate than this process does. */
  Start adjust(Start start, Poll now, Timeline timeline) {
    if (!happened()) {
      return start;
    }
    boolean sameDatabase = remembered.progress().databaseId().equals(start.databaseId());
    SampleRates.State rates = sameDatabase ? remembered.progress().rates() : start.rates();
    HistoryStart began = remembered.start();
    if (stored.start().version() > 0 || began.version() == 0) {
      return new Start(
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
    return new Start(
        start.databaseId(),
        start.position().idleUntil(oldest),
        start.others(),
        rates,
        start.replaced(),
        bufferHasAll
            ? List.of()
            : List.of(Losses.gap(lost, began.time(), timeline.seconds(oldest))));
  }

  /** The changes of settings whose rows were lost. */
  List<Period> lostSettings(Start start) {
    return happened()
        ? start.rates().periods().stream()
            .filter(period -> !stored.progress().rates().periods().contains(period))
            .toList()
        : List.of();
  }

  /** A trim of records that had been stored is not the buffer's fault. */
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
