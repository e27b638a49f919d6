package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import java.time.Instant;
import java.util.List;

/** What ClickHouse answered, and when by the operator's clock. */
public record Sighting(Instant at, Verdict schema, List<Heartbeat> heartbeats) {
  public static final Sighting NONE =
      new Sighting(
          Instant.EPOCH,
          Verdict.pending("Connecting", "waiting for ClickHouse to answer"),
          List.of());

  /** By the operator's clock, so that ClickHouse's need not agree with it. */
  Instant writtenAt(Heartbeat heartbeat) {
    return at.minusMillis((long) (heartbeat.ageSeconds() * 1000));
  }
}
