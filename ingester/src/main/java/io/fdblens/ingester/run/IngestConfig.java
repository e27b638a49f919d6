package io.fdblens.ingester.run;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.write.Manifest.Retention;
import java.util.UUID;

/**
 * What one ingester is to do.
 *
 * @param once whether to stop at the end of the buffer
 * @param instance tells this ingester's heartbeats from those of others
 * @param configHash repeated in heartbeats, so that the operator can tell which version of the
 *     resource is in force
 * @param maskKey the secret of the hashes that stand for masked ids
 * @param owner the uid of the resource that this ingester runs for, or empty
 * @param identifyOnly whether to report the database's id in heartbeats, and store nothing else
 */
public record IngestConfig(
    String cluster,
    Endpoint endpoint,
    Spec spec,
    boolean once,
    String instance,
    String configHash,
    String maskKey,
    String owner,
    boolean identifyOnly) {

  /** For an ingester that runs for no resource. */
  public IngestConfig(
      String cluster,
      Endpoint endpoint,
      Spec spec,
      boolean once,
      String instance,
      String configHash,
      String maskKey) {
    this(cluster, endpoint, spec, once, instance, configHash, maskKey, "", false);
  }

  /** For a single run to the end of the buffer, with a random mask key. */
  public static IngestConfig once(String cluster, Endpoint endpoint, Spec spec) {
    return new IngestConfig(
        cluster, endpoint, spec, true, "once", "", UUID.randomUUID().toString());
  }

  /** Leaves out the mask key. */
  @Override
  public String toString() {
    return cluster + " as " + endpoint;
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
