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
  private final ClickHouse clickHouse;
  private final Status status;
  private final ErrorLog errors;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setNameFormat("heartbeat").setDaemon(true).build());
  private List<Object> told = List.of();
  private boolean started;

  HeartbeatWriter(ClickHouse clickHouse, Status status, ErrorLog errors) {
    this.clickHouse = clickHouse;
    this.status = status;
    this.errors = errors;
  }

  /** Call it once the schema is there. */
  synchronized void start() {
    if (!started && !thread.isShutdown()) {
      started = true;
      thread.scheduleWithFixedDelay(
          this::beat, Heartbeat.PERIOD_SECONDS, Heartbeat.PERIOD_SECONDS, SECONDS);
    }
  }

  /** Beats now if the state or the settings have changed. */
  synchronized void tellNews() {
    List<Object> news = status.news();
    if (started && !thread.isShutdown() && !news.equals(told) && thread.getQueue().size() < 4) {
      told = news;
      thread.execute(this::beat);
    }
  }

  /** Gives the last beat three seconds. */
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
      boolean news = status.unready().isEmpty();
      // The status comes first, or an idle step would take the outage for over.
      status.heartbeatFailed(problem);
      if (news) {
        errors.failed(problem);
      }
    }
  }
}
