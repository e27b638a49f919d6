package io.fdblens.core.clickhouse;

import com.clickhouse.data.ClickHouseFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an ingester says about itself. The columns of {@code heartbeats} explain the fields.
 *
 * @param timeMillis by the server's clock; ignored when writing
 * @param ageSeconds by the server's clock, when it was read; ignored when writing
 */
public record Heartbeat(
    String cluster,
    long timeMillis,
    double ageSeconds,
    String instance,
    String configHash,
    State state,
    String reason,
    String message,
    boolean live,
    String databaseId,
    long batch,
    long throughVersion,
    double lagSeconds,
    @Nullable Double headroomSeconds,
    @Nullable Double sampleRate,
    @Nullable Long sizeLimit,
    long bufferBytes,
    long records,
    long undecodable,
    String lossReason,
    String lossMessage) {
  public static final int PERIOD_SECONDS = 10;

  /** The reason of an ingester whose cluster name holds the history of another database. */
  public static final String NAME_TAKEN = "ClusterNameTaken";

  /** The reason of an ingester that was told only to report its database's id. */
  public static final String IDENTIFYING = "Identifying";

  /** The reason of a running ingester on a cluster that starves batch priority. */
  public static final String THROTTLED = "Throttled";

  /** The reason of a running ingester whose records come from clients with a rate of their own. */
  public static final String CLIENT_SAMPLING = "ClientSampling";

  public static final String LOSING_HISTORY = "LosingHistory";
  public static final String HISTORY_AT_RISK = "HistoryAtRisk";

  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  /** STANDBY means that it can read, and may not write under its cluster name. */
  public enum State {
    STARTING,
    RUNNING,
    FAILING,
    STANDBY,
    STOPPED
  }

  /** Schema 1 lacks the last two columns. */
  public Heartbeat {
    lossReason = Strings.nullToEmpty(lossReason);
    lossMessage = Strings.nullToEmpty(lossMessage);
  }

  /** The newest heartbeat of each instance of the last day, newest first. */
  public static List<Heartbeat> latest(ClickHouse clickHouse, String cluster) {
    return clickHouse
        .query(Sql.load("core/schema/latest_heartbeats"), Map.of("cluster", cluster))
        .stream()
        .map(row -> JSON.convertValue(row, Heartbeat.class))
        .toList();
  }

  public void write(ClickHouse clickHouse) {
    write(clickHouse, List.of(this));
  }

  /** In one insert. */
  public static void write(ClickHouse clickHouse, List<Heartbeat> heartbeats) {
    clickHouse.insert(
        "heartbeats",
        Map.of(),
        ClickHouseFormat.JSONEachRow,
        out -> {
          for (Heartbeat heartbeat : heartbeats) {
            ObjectNode row = JSON.valueToTree(heartbeat);
            row.remove(List.of("time_millis", "age_seconds"));
            out.write(JSON.writeValueAsBytes(row));
          }
        });
  }

  public Instant time() {
    return Instant.ofEpochMilli(timeMillis);
  }

  /**
   * Whether its ingester seems to be alive: it has not stopped, and has not missed three
   * heartbeats.
   */
  public boolean fresh() {
    return state != State.STOPPED && ageSeconds < 3 * PERIOD_SECONDS + 1;
  }
}
