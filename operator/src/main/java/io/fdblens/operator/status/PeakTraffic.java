package io.fdblens.operator.status;

import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * The peaks of a cluster's recent traffic, in estimated attempts a second. Clients have not written
 * their newest records yet, so a peak may be too low but never too high.
 *
 * @param briefPeak over 10 s
 * @param peak over 20 s
 */
public record PeakTraffic(double briefPeak, double peak) {
  /** How far back the peaks are taken. */
  private static final Duration WINDOW = Duration.ofMinutes(3);

  private static final int BUCKET_SECONDS = 10;

  /** Reads the three minutes before the ingester's position, which is {@code lagSeconds} ago. */
  public static PeakTraffic read(ClickHouse clickHouse, String cluster, double lagSeconds) {
    long seconds = WINDOW.toSeconds() + (long) Math.min(lagSeconds, 86_400);
    Map<Long, Double> attempts = new HashMap<>();
    clickHouse
        .query(
            Sql.load("core/schema/recent_traffic"), Map.of("cluster", cluster, "seconds", seconds))
        .forEach(row -> attempts.put(row.get("time").asLong(), row.get("attempts").asDouble()));
    return of(attempts);
  }

  /** From the attempts in buckets of 10 s, by each bucket's start. */
  static PeakTraffic of(Map<Long, Double> attempts) {
    double one = 0;
    double two = 0;
    for (Map.Entry<Long, Double> bucket : attempts.entrySet()) {
      one = Math.max(one, bucket.getValue());
      two =
          Math.max(
              two,
              bucket.getValue() + attempts.getOrDefault(bucket.getKey() + BUCKET_SECONDS, 0.0));
    }
    return new PeakTraffic(one / BUCKET_SECONDS, two / (2 * BUCKET_SECONDS));
  }
}
