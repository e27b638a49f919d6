package io.fdblens.ingester.run;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Heartbeat;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Writes heartbeats on a thread of its own, so that they go on while a step is slow. */
@SuppressWarnings("FutureReturnValueIgnored") // A beat reports its failure to the status.
final class HeartbeatWriter {
  /** Beats must not pile up behind one that waits for ClickHouse. */
  private static final int MAX_QUEUED = 4;

  private final ClickHouse clickHouse;
  private final IngesterStatus status;
  private final OutageLog outages;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setNameFormat("heartbeat").setDaemon(true).build());
  private List<Object> lastSent = List.of();
  private boolean started;

  HeartbeatWriter(ClickHouse clickHouse, IngesterStatus status, OutageLog outages) {
    this.clickHouse = clickHouse;
    this.status = status;
    this.outages = outages;
  }

  /** Starts the regular heartbeats. Call it when the schema exists. */
  synchronized void start() {
    if (!started && !thread.isShutdown()) {
      started = true;
      thread.scheduleWithFixedDelay(
          this::beat, Heartbeat.PERIOD_SECONDS, Heartbeat.PERIOD_SECONDS, SECONDS);
    }
  }

  /** Sends a heartbeat at once if the state, a warning or the settings have changed. */
  synchronized void beatIfChanged() {
    List<Object> values = status.urgentValues();
    if (started
        && !thread.isShutdown()
        && !values.equals(lastSent)
        && thread.getQueue().size() < MAX_QUEUED) {
      lastSent = values;
      thread.execute(this::beat);
    }
  }

  /** Sends a last heartbeat, and waits up to three seconds for it. */
  void stop() {
    synchronized (this) {
      if (started && !thread.isShutdown()) {
        thread.execute(this::beat);
      }
      thread.shutdown();
    }
    boolean unused =
        Uninterruptibles.awaitTerminationUninterruptibly(thread, Duration.ofSeconds(3));
  }

  private void beat() {
    try {
      status.heartbeat().write(clickHouse);
      status.heartbeatFailed(null);
    } catch (Problem problem) {
      boolean wasReady = status.unready().isEmpty();
      // Update the status before the log. Otherwise an idle step could find the status still ready,
      // and log that the outage is over.
      status.heartbeatFailed(problem);
      if (wasReady) {
        outages.failed(problem);
      }
    }
  }
}
