package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether one resource's history is being lost. A running ingester says so itself. While it is not
 * running, or ClickHouse is down, the last heartbeat tells how long the buffer lasts.
 */
public final class HistoryHealth {
  /** Longer than a restart of the ingester takes, so that one raises no warning. */
  private static final double TOLERATED_STOP_SECONDS = 60;

  private @Nullable Heartbeat last;
  private Instant lastWrittenAt = Instant.EPOCH;

  public CheckResult assess(IngesterHealth ingester, ClickHouseState state, Instant now) {
    state.heartbeats().stream()
        .filter(beat -> beat.state() != Heartbeat.State.STANDBY && beat.sampleRate() != null)
        .findFirst()
        .ifPresent(
            beat -> {
              last = beat;
              lastWrittenAt = state.writtenAt(beat);
            });
    Heartbeat beat = ingester.heartbeat();
    if (beat != null && beat.state() == Heartbeat.State.RUNNING) {
      return beat.lossReason().isEmpty()
          ? CheckResult.ok("NoLoss", "no records were lost in the last five minutes")
          : CheckResult.failed(beat.lossReason(), beat.lossMessage());
    }
    return isHalfUsed(now)
        ? CheckResult.failed(
            Heartbeat.HISTORY_AT_RISK,
            "nothing has been stored for over half of the time that the buffer lasts; mend what the Ready condition names, and raise bufferSize to outlast longer outages")
        : CheckResult.pending("NotIngesting", "not known until the ingester runs");
  }

  private boolean isHalfUsed(Instant now) {
    if (last == null
        || last.headroomSeconds() == null
        || last.sampleRate() == null
        || last.sampleRate() == 0) {
      return false;
    }
    double age = Duration.between(lastWrittenAt, now).toMillis() / 1e3;
    double stopped = last.lagSeconds() + age;
    return stopped > Math.max(TOLERATED_STOP_SECONDS, last.headroomSeconds() - age);
  }
}
