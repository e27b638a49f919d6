package io.fdblens.operator;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;

/** The operator SDK's meters have no help text, which promtool takes for a fault. */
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
