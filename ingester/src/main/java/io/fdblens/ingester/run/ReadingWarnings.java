package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.ingester.write.Gap;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an ingester warns of while rows still flow. Its heartbeats carry these warnings. */
final class ReadingWarnings {
  private static final Logger LOG = LoggerFactory.getLogger(ReadingWarnings.class);

  private static final String THROTTLED =
      "the cluster is overloaded and starves batch priority, so it is read at default priority within a quarter of readBudget";

  private final ClientSampling clientSampling = new ClientSampling();
  private final LossWarning lossWarning = new LossWarning();
  private final boolean live;
  private final double budgetPerSecond;
  private boolean throttled;

  ReadingWarnings(IngestConfig config, boolean live) {
    this.live = live;
    // The budget is for one poll interval.
    this.budgetPerSecond =
        (double) config.spec().readBudget().bytes() / Ingester.POLL_INTERVAL.toSeconds();
  }

  void polled(Poll poll, Backlog backlog) {
    clientSampling.polled(poll);
    lossWarning.polled(
        new LossWarning.Buffer(
            backlog.lagSeconds(), backlog.spanSeconds(), backlog.bytesPerSecond()),
        budgetPerSecond / (throttled ? LiveCluster.THROTTLED_BUDGET_DIVISOR : 1),
        now());
  }

  void gapStored(Gap gap) {
    lossWarning.lost(gap.reason(), now());
    LOG.warn(
        "History gap ({}) from version {} to {}, {}{} records: {}",
        gap.reason(),
        gap.fromVersion(),
        gap.toVersion(),
        gap.counted() ? "" : "about ",
        gap.records(),
        gap.detail());
  }

  void readingStopped() {
    lossWarning.interrupted();
  }

  void setThrottled(boolean now) {
    if (now != throttled) {
      LOG.warn("{}", now ? THROTTLED : "The cluster serves batch priority again");
    }
    throttled = now;
  }

  boolean isThrottled() {
    return throttled;
  }

  /** Present if the cluster is overloaded, or if its clients sample at a rate of their own. */
  Optional<Problem> aboutCluster() {
    if (throttled) {
      return Optional.of(new Problem(Heartbeat.THROTTLED, THROTTLED));
    }
    return clientSampling.isGoingOn()
        ? Optional.of(new Problem(Heartbeat.CLIENT_SAMPLING, ClientSampling.MESSAGE))
        : Optional.empty();
  }

  /** Present if a live cluster's records were lost lately, or soon will be. */
  Optional<LossWarning.Warning> aboutLoss() {
    return live ? lossWarning.at(now()) : Optional.empty();
  }

  private static double now() {
    return System.nanoTime() / 1e9;
  }
}
