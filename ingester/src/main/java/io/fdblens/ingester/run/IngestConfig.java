package io.fdblens.ingester.run;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.write.Manifest.Retention;

/**
 * What one ingester is to do.
 *
 * @param once whether to stop at the end of the buffer
 * @param instance tells this ingester's heartbeats from those of others
 * @param configHash repeated in heartbeats, so that an operator knows its own configuration
 */
public record IngestConfig(
    String cluster,
    Endpoint endpoint,
    Spec spec,
    boolean once,
    String instance,
    String configHash) {
  /** To the end of the buffer. */
  public static IngestConfig once(String cluster, Endpoint endpoint, Spec spec) {
    return new IngestConfig(cluster, endpoint, spec, true, "once", "");
  }

  Topology topology() {
    return spec.clickhouse().servers(url -> url);
  }

  Retention retention() {
    Spec.Retention days = spec.retention();
    return new Retention(days.operations(), days.mutations(), days.rollups());
  }

  /** A batch takes at most one poll interval's budget from the buffer. */
  int batchBytes() {
    return (int) Math.min(spec.readBudget().bytes(), 64_000_000);
  }
}
