package io.fdblens.sandbox.bench;

import com.clickhouse.data.ClickHouseFormat;
import com.google.common.math.Quantiles;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import java.io.OutputStream;
import java.util.Map;

/**
 * The median time of a query as the dashboard's role. One that the server refused takes for ever.
 */
record Timing(double seconds, double cpuSeconds, String refusal) {
  private static final int RUNS = 3;

  static Timing of(BenchDatabase database, String sql, Map<String, ?> parameters) {
    double[] seconds = new double[RUNS];
    double[] cpu = new double[RUNS];
    try (ClickHouse dashboard = database.asDashboard()) {
      for (int run = 0; run < RUNS; run++) {
        double cpuBefore = database.cpuSeconds();
        long began = System.nanoTime();
        dashboard.query(
            sql,
            parameters,
            ClickHouseFormat.Native,
            answer -> answer.transferTo(OutputStream.nullOutputStream()));
        seconds[run] = (System.nanoTime() - began) / 1e9;
        cpu[run] = database.cpuSeconds() - cpuBefore;
      }
    } catch (Problem refused) {
      return new Timing(Double.POSITIVE_INFINITY, 0, "refused: " + refused.getMessage());
    }
    return new Timing(Quantiles.median().compute(seconds), Quantiles.median().compute(cpu), "");
  }

  @Override
  public String toString() {
    return refusal.isEmpty()
        ? "%,.0f ms (CPU %,.0f)".formatted(1000 * seconds, 1000 * cpuSeconds)
        : refusal;
  }
}
