package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import java.time.Instant;
import java.util.List;

/**
 * What ClickHouse answered, and when by the operator's clock.
 *
 * @param lastOutage when a look last failed, this one included
 */
public record Sighting(Instant at, Verdict schema, List<Heartbeat> heartbeats, Instant lastOutage) {
  public static final Sighting NONE =
      new Sighting(
          Instant.EPOCH,
          Verdict.pending("Connecting", "waiting for ClickHouse to answer"),
          List.of(),
          Instant.EPOCH);

  public static Sighting failed(Instant at, Verdict why) {
    return new Sighting(at, why, List.of(), at);
  }

  /** The sighting that follows this one when ClickHouse answers. */
  public Sighting answered(Instant now, List<Heartbeat> latest) {
    Verdict current = Verdict.ok("Current", "the schema is at version " + Schema.VERSION);
    return new Sighting(now, current, latest, lastOutage);
  }

  /** The same, for a suspended resource whose schema is left as it is. */
  public Sighting answeredFromOlderSchema(Instant now, List<Heartbeat> latest) {
    Verdict older =
        Verdict.ok("NotUpgraded", "the schema is not upgraded while spec.suspend is set");
    return new Sighting(now, older, latest, lastOutage);
  }

  /** Whether an ingester may not have found out yet that ClickHouse is back. */
  boolean followsAnOutage() {
    return at.isBefore(lastOutage.plusSeconds(3L * Heartbeat.PERIOD_SECONDS));
  }

  /** By the operator's clock, so that ClickHouse's need not agree with it. */
  Instant writtenAt(Heartbeat heartbeat) {
    return at.minusMillis((long) (heartbeat.ageSeconds() * 1000));
  }
}
