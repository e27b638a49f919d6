package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What ClickHouse answered, and when by the operator's clock.
 *
 * @param traffic read only for a resource with a ceiling on samples
 * @param lastOutage when a poll last failed, this one included
 */
public record ClickHouseState(
    Instant at,
    CheckResult schema,
    List<Heartbeat> heartbeats,
    @Nullable PeakTraffic traffic,
    Instant lastOutage) {
  public static final ClickHouseState NONE =
      new ClickHouseState(
          Instant.EPOCH,
          CheckResult.pending("Connecting", "waiting for ClickHouse to answer"),
          List.of(),
          null,
          Instant.EPOCH);

  public static ClickHouseState failed(Instant at, CheckResult why) {
    return new ClickHouseState(at, why, List.of(), null, at);
  }

  /** The state that follows this one when ClickHouse answers. */
  public ClickHouseState answered(Instant now, List<Heartbeat> latest) {
    CheckResult current = CheckResult.ok("Current", "the schema is at version " + Schema.VERSION);
    return new ClickHouseState(now, current, latest, null, lastOutage);
  }

  /** The same, for a suspended resource whose schema is left as it is. */
  public ClickHouseState answeredFromOlderSchema(Instant now, List<Heartbeat> latest) {
    CheckResult older =
        CheckResult.ok("NotUpgraded", "the schema is not upgraded while spec.suspend is set");
    return new ClickHouseState(now, older, latest, null, lastOutage);
  }

  /** The state while the operator creates or upgrades the schema. */
  public ClickHouseState migrating(Instant now) {
    CheckResult underWay =
        CheckResult.pending(
            "Migrating", "the operator is creating or upgrading the ClickHouse schema");
    return new ClickHouseState(now, underWay, List.of(), null, lastOutage);
  }

  public ClickHouseState with(PeakTraffic recent) {
    return new ClickHouseState(at, schema, heartbeats, recent, lastOutage);
  }

  /** The newest fresh heartbeat of an ingester with this configuration that has read its source. */
  public Optional<Heartbeat> heartbeatOf(String configHash) {
    return heartbeats.stream()
        .filter(
            beat ->
                beat.configHash().equals(configHash) && beat.fresh() && beat.sampleRate() != null)
        .findFirst();
  }

  /** Whether an ingester may not have found out yet that ClickHouse is back. */
  boolean followsAnOutage() {
    return at.isBefore(lastOutage.plusSeconds(3L * Heartbeat.PERIOD_SECONDS));
  }

  /**
   * When the heartbeat was written, by the operator's clock, which may differ from ClickHouse's.
   */
  Instant writtenAt(Heartbeat heartbeat) {
    return at.minusMillis((long) (heartbeat.ageSeconds() * 1000));
  }
}
