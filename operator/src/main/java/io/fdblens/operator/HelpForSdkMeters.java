package io.fdblens.operator;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;

/** Adds help text to the operator SDK's meters, since promtool reports those without it. */
public final class HelpForSdkMeters implements MeterFilter {
  @Override
  public Meter.Id map(Meter.Id id) {
    if (id.getDescription() != null) {
      return id;
    }
    String help = "Java Operator SDK: " + id.getName().replace('.', ' ');
    return new Meter.Id(id.getName(), Tags.of(id.getTags()), id.getBaseUnit(), help, id.getType());
  }
}
