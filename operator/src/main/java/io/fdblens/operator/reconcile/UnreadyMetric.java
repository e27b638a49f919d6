package io.fdblens.operator.reconcile;

import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionType;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;

/** One series for each resource that is not ready, with its reason. */
final class UnreadyMetric {
  private final Map<ResourceID, Gauge> gauges = new HashMap<>();
  private final MeterRegistry meters;

  UnreadyMetric(MeterRegistry meters) {
    this.meters = meters;
  }

  synchronized void report(ResourceID id, AnalyzerStatus status) {
    String reason = status.condition(ConditionType.READY).map(Condition::reason).orElse("Unknown");
    Gauge shown = gauges.get(id);
    if (status.isReady()) {
      forget(id);
    } else if (shown == null || !reason.equals(shown.getId().getTag("reason"))) {
      forget(id);
      gauges.put(
          id,
          Gauge.builder("fdblens.operator.unready", () -> 1)
              .description("1 for each ProfileAnalyzer that is not Ready")
              .tag("resource", id.getNamespace().orElse("") + "/" + id.getName())
              .tag("reason", reason)
              .register(meters));
    }
  }

  synchronized void forget(ResourceID id) {
    Gauge shown = gauges.remove(id);
    if (shown != null) {
      meters.remove(shown);
    }
  }
}
