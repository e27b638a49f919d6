package io.fdblens.operator.reconcile;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.api.LoweredRate;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.status.Assessment;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ProfilingPlan;
import java.math.BigDecimal;

/** Writes an event for each notable difference between a resource's status and its next one. */
record StatusEvents(EventWriter events, ProfileAnalyzer resource) {
  private static final double HIGH_RATE = 0.1;

  void announce(Assessment next) {
    if (resource.reported().observedGeneration() != resource.generation()
        && resource.getSpec().get("sampleRate") instanceof Number rate
        && rate.doubleValue() > HIGH_RATE) {
      events.warning(
          resource,
          "HighSampleRate",
          "a sampleRate above %s adds load, and clients up to 7.4 also profile their own profile writes; 0.01 is enough for most clusters"
              .formatted(HIGH_RATE));
    }
    CheckResult history = next.history();
    if (history.level() == CheckResult.Level.FAILED
        && hasNewReason(ConditionType.HISTORY, history)) {
      events.warning(resource, history.reason(), history.message());
    }
    announceRate(next);
    CheckResult ready = next.ready();
    if (!hasNewReason(ConditionType.READY, ready)
        || (ready.reason().equals(history.reason()) && ready.level() == CheckResult.Level.OK)) {
      return;
    }
    if (ready.level() == CheckResult.Level.FAILED || ready.reason().equals(Heartbeat.THROTTLED)) {
      events.warning(resource, ready.reason(), ready.message());
    } else if (ready.level() == CheckResult.Level.OK || ready.reason().equals("Suspended")) {
      events.normal(resource, ready.reason(), ready.message());
    }
  }

  private void announceRate(Assessment next) {
    LoweredRate last = resource.reported().loweredRate();
    LoweredRate chosen = next.loweredRate();
    if (chosen != null && !chosen.equals(last)) {
      events.normal(
          resource,
          ProfilingPlan.RATE_LOWERED,
          "the rate is held at %s, below sampleRate, to keep about %d attempts a second under maxSamplesPerSecond"
              .formatted(
                  BigDecimal.valueOf(chosen.sampleRate()).stripTrailingZeros().toPlainString(),
                  chosen.attemptsPerSecond()));
    } else if (chosen == null && last != null) {
      events.normal(resource, "RateRestored", "the rate is no longer held below sampleRate");
    }
  }

  private boolean hasNewReason(ConditionType type, CheckResult result) {
    return resource
        .reported()
        .condition(type)
        .filter(last -> last.reason().equals(result.reason()))
        .isEmpty();
  }
}
