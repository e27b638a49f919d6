package io.fdblens.ingester.run;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Loss;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tells whether a live cluster's records are being lost or soon will be, and which setting would
 * help. Its messages hold no changing figures, since each change would rewrite the resource's
 * status. Times are in seconds, all from one clock.
 */
final class LossWarning {
  /** A loss is reported for this long. */
  private static final double RECENT = 300;

  /** A start or an outage leaves a backlog. That is a risk only if it lasts this long. */
  private static final double PATIENCE = 30;

  /** Two flushes. A buffer that holds less can be trimmed before the next poll. */
  private static final double SHORTEST_SAFE_SPAN = 20;

  private static final String FEWER_SAMPLES = "or lower sampleRate or maxSamplesPerSecond";

  private final Map<Loss.Reason, Double> lostAt = new EnumMap<>(Loss.Reason.class);
  private double safeAt = Double.NaN;
  private double readTooSlowlyAt = Double.NEGATIVE_INFINITY;
  private boolean atRisk;
  private boolean tooSmall;

  record Warning(String reason, String message) {}

  /**
   * The buffer at one poll.
   *
   * @param span how long it takes to fill to its limit, or NaN if it is empty or has none
   * @param bytesPerSecond the pace at which it is written
   */
  record Buffer(double lag, double span, double bytesPerSecond) {}

  void lost(String gapReason, double now) {
    for (Loss.Reason reason : Loss.Reason.values()) {
      // A rebuilt or swapped cluster is the user's doing, and no setting would help.
      if (reason != Loss.Reason.REPLACED && reason.label().equals(gapReason)) {
        lostAt.put(reason, now);
      }
    }
  }

  void polled(Buffer buffer, double budgetPerSecond, double now) {
    tooSmall = buffer.span() < SHORTEST_SAFE_SPAN;
    if (Double.isNaN(safeAt) || !(tooSmall || buffer.lag() > buffer.span() / 2)) {
      safeAt = now;
    }
    atRisk = now - safeAt >= PATIENCE;
    if (buffer.bytesPerSecond() > budgetPerSecond / 2) {
      readTooSlowlyAt = now;
    }
  }

  /** The ingester was not reading until now, so its backlog says nothing yet. */
  void interrupted() {
    safeAt = Double.NaN;
    atRisk = false;
  }

  Optional<Warning> at(double now) {
    boolean overBudget = now - readTooSlowlyAt < RECENT;
    for (Map.Entry<Loss.Reason, Double> loss : lostAt.entrySet()) {
      if (now - loss.getValue() < RECENT) {
        return Optional.of(
            new Warning(
                Heartbeat.LOSING_HISTORY,
                "records were lost in the last five minutes: " + cause(loss.getKey(), overBudget)));
      }
    }
    if (!atRisk) {
      return Optional.empty();
    }
    String message =
        tooSmall
            ? "the buffer holds less than 20 s of records; raise bufferSize, "
            : overBudget
                ? "the ingester is over half a buffer behind; raise readBudget, "
                : "the ingester is over half a buffer behind; raise its CPU in pod.resources or ClickHouse's, raise bufferSize, ";
    return Optional.of(new Warning(Heartbeat.HISTORY_AT_RISK, message + FEWER_SAMPLES));
  }

  private static String cause(Loss.Reason reason, boolean overBudget) {
    return switch (reason) {
      case TRIMMED ->
          overBudget
              ? "clients write faster than the ingester may read; raise readBudget and bufferSize, "
                  + FEWER_SAMPLES
              : "the buffer was trimmed before they were read; raise bufferSize, " + FEWER_SAMPLES;
      case RESTORED, REPLACED ->
          "ClickHouse went back to an earlier state, and the buffer no longer had them; raise bufferSize to cover more";
      case INCOMPLETE ->
          "some of their chunks are missing, as when a client dies while it writes; if it goes on, raise bufferSize";
      case UNDECODABLE ->
          "they could not be decoded; see the view history_gaps, and upgrade fdblens if the clients are newer";
      case OVERSIZED ->
          "a proxy in front of ClickHouse refuses requests of their size; raise its limit, or point clickhouse.url past it";
    };
  }
}
