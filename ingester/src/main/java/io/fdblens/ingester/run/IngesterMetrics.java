package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.source.ProfilingSettings;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;

/** An ingester's metrics. Each is computed from its status when it is scraped. */
public final class IngesterMetrics implements MeterBinder {
  private final IngesterStatus status;

  public IngesterMetrics(IngesterStatus status) {
    this.status = status;
  }

  @Override
  public void bindTo(MeterRegistry to) {
    gauge(
        to,
        "lag.seconds",
        "Age of the oldest flush that may not be stored",
        IngesterStatus::lagSeconds);
    gauge(
        to,
        "headroom.seconds",
        "Until unread records may be trimmed",
        IngesterStatus::headroomSeconds);
    gauge(to, "held.bytes", "Chunks and rows held in memory", IngesterStatus::heldBytes);
    gauge(to, "ready", "1 while rows can flow", s -> s.unready().isEmpty() ? 1 : 0);
    gauge(to, "throttled", "1 while batch priority is starved", s -> s.isThrottled() ? 1 : 0);
    gauge(
        to, "buffer.bytes", "Size of the profile buffer", setting(ProfilingSettings::bufferBytes));
    gauge(
        to,
        "buffer.limit.bytes",
        "Its limit, or -1 for none",
        setting(ProfilingSettings::sizeLimit));
    gauge(to, "sample.rate", "The rate in force", setting(ProfilingSettings::sampleRate));
    counter("records", "Attempts stored", IngestCounters::records).register(to);
    counter("events", "Events stored", IngestCounters::events).register(to);
    counter("read.bytes", "Bytes read from the buffer", IngestCounters::bytesRead).register(to);
    counter("gaps", "History gaps recorded", IngestCounters::gaps).register(to);
    counter("errors", "Failed calls to either database", IngestCounters::errors).register(to);
    for (Loss.Reason reason : Loss.Reason.values()) {
      counter(
              "lost.records",
              "Records lost, counted or estimated",
              counters -> counters.lostRecords(reason))
          .tag("reason", reason.label())
          .register(to);
    }
  }

  private static ToDoubleFunction<IngesterStatus> setting(
      ToDoubleFunction<ProfilingSettings> field) {
    return status -> status.settings().map(field::applyAsDouble).orElse(Double.NaN);
  }

  private void gauge(
      MeterRegistry to, String name, String help, ToDoubleFunction<IngesterStatus> value) {
    Gauge.builder("fdblens." + name, status, value).description(help).register(to);
  }

  private FunctionCounter.Builder<IngestCounters> counter(
      String name, String help, ToDoubleFunction<IngestCounters> value) {
    return FunctionCounter.builder("fdblens." + name, status.counters, value).description(help);
  }
}
