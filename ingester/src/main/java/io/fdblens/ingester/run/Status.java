package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Heartbeat.State;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.LiveCluster;
import io.fdblens.ingester.source.Settings;
import io.fdblens.ingester.traffic.TrafficByName;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How an ingester is doing. The steps report to it, and probes, metrics and heartbeats read it. */
public final class Status {
  private static final Logger LOG = LoggerFactory.getLogger(Status.class);

  /** Every call to a database times out long before this. */
  private static final long STUCK_NANOS = TimeUnit.MINUTES.toNanos(15);

  /** Rows still flow, so heartbeats carry it in the state RUNNING. */
  private static final String THROTTLED =
      "the cluster is overloaded and starves batch priority, so it is read at default priority within a quarter of readBudget";

  public final TrafficByName traffic = new TrafficByName();

  private final ClientSampling clientSampling = new ClientSampling();
  private final LossWarning lossWarning = new LossWarning();
  private final IngestConfig config;
  private final boolean live;
  private final Backlog backlog;
  private final Map<String, Long> lost = new HashMap<>();

  private State state = State.STARTING;
  private @Nullable Problem problem;
  private @Nullable Problem heartbeatProblem;
  private long activeAt = System.nanoTime();

  private @Nullable Settings settings;
  private Manifest newest = Manifest.NONE;
  private long records;
  private long events;
  private long bytesRead;
  private long gaps;
  private long errors;
  private long readingBytes;
  private long writingBytes;
  private boolean throttled;

  Status(IngestConfig config, boolean live) {
    this.config = config;
    this.live = live;
    this.backlog = new Backlog(live);
  }

  synchronized void polled(Poll poll, long heldBytes) {
    settings = poll.settings();
    backlog.polled(poll);
    bytesRead += poll.page().bytes();
    readingBytes = heldBytes;
    clientSampling.polled(poll);
    double budget =
        config.spec().readBudget().bytes()
            / 2.0
            / (throttled ? LiveCluster.THROTTLED_BUDGET_DIVISOR : 1);
    lossWarning.polled(
        new LossWarning.Buffer(
            backlog.lagSeconds(), backlog.spanSeconds(), backlog.bytesPerSecond()),
        budget,
        now());
  }

  private static double now() {
    return System.nanoTime() / 1e9;
  }

  synchronized void setThrottled(boolean now) {
    if (now != throttled) {
      LOG.warn("{}", now ? THROTTLED : "The cluster serves batch priority again");
    }
    throttled = now;
  }

  public synchronized boolean isThrottled() {
    return throttled;
  }

  synchronized void writing(long bytes) {
    writingBytes = bytes;
  }

  /** A batch of this session is stored, so whatever ClickHouse lost before it is accounted for. */
  synchronized void stored(Manifest manifest) {
    newest = manifest;
    count(manifest);
  }

  /** A batch that a failure cut short is stored. */
  synchronized void recovered(Manifest manifest) {
    newest = manifest.batch() > newest.batch() ? manifest : newest;
    count(manifest);
  }

  private void count(Manifest manifest) {
    backlog.storedThrough(manifest.progress().position().throughVersion());
    records += manifest.attempts();
    events += manifest.events();
    for (Gap gap : manifest.gaps()) {
      gaps++;
      lossWarning.lost(gap.reason(), now());
      lost.merge(gap.reason(), gap.records(), Long::sum);
      LOG.warn(
          "History gap ({}) from version {} to {}, {}{} records: {}",
          gap.reason(),
          gap.fromVersion(),
          gap.toVersion(),
          gap.counted() ? "" : "about ",
          gap.records(),
          gap.detail());
    }
  }

  /** The last batch that this process saw stored. ClickHouse may have lost it since. */
  synchronized Manifest newest() {
    return newest;
  }

  /** All that was flushed before the version is stored. */
  synchronized void caughtUp(long version) {
    backlog.storedThrough(version);
  }

  synchronized void enter(State next, @Nullable Problem cause) {
    if (state != State.STOPPED) {
      state = next;
      problem = cause;
    }
    if (next != State.RUNNING) {
      lossWarning.interrupted();
    }
    errors += next == State.FAILING ? 1 : 0;
    activeAt = System.nanoTime();
  }

  synchronized void heartbeatFailed(@Nullable Problem cause) {
    heartbeatProblem = cause;
    errors += cause == null ? 0 : 1;
  }

  /** Why rows are not flowing, if they are not. */
  public synchronized Optional<Problem> unready() {
    if (problem != null) {
      return Optional.of(problem);
    }
    return state == State.RUNNING
        ? Optional.ofNullable(heartbeatProblem)
        : Optional.of(new Problem("Starting", "the ingester has not stored its first batch yet"));
  }

  /** Present only if a restart would help. A database that is down does not count. */
  public synchronized Optional<Problem> stuck() {
    return System.nanoTime() - activeAt < STUCK_NANOS
        ? Optional.empty()
        : Optional.of(new Problem("Stuck", "the ingester has not moved for 15 minutes"));
  }

  /** The age of the oldest flush that may not be stored. It grows while nothing is polled. */
  public synchronized double lagSeconds() {
    return backlog.lagSeconds();
  }

  /** How long until unread records may be trimmed, at the pace that filled the buffer; else NaN. */
  public synchronized double headroomSeconds() {
    return Math.max(0, backlog.spanSeconds() - lagSeconds());
  }

  private Optional<LossWarning.Warning> lossWarning() {
    return live ? lossWarning.at(now()) : Optional.empty();
  }

  /** The failure, or else what a running ingester has to say. */
  private @Nullable Problem told() {
    if (problem != null) {
      return problem;
    }
    if (throttled) {
      return new Problem(Heartbeat.THROTTLED, THROTTLED);
    }
    return clientSampling.isGoingOn()
        ? new Problem(Heartbeat.CLIENT_SAMPLING, ClientSampling.MESSAGE)
        : null;
  }

  public synchronized Optional<Settings> settings() {
    return Optional.ofNullable(settings);
  }

  public synchronized long records() {
    return records;
  }

  public synchronized long events() {
    return events;
  }

  public synchronized long bytesRead() {
    return bytesRead;
  }

  public synchronized long gaps() {
    return gaps;
  }

  public synchronized long lostRecords(String reason) {
    return lost.getOrDefault(reason, 0L);
  }

  public synchronized long errors() {
    return errors;
  }

  public synchronized long heldBytes() {
    return readingBytes + writingBytes;
  }

  /** What is worth a heartbeat at once when it changes. */
  synchronized List<Object> news() {
    Problem told = told();
    return List.of(
        state,
        lossWarning(),
        told == null ? "" : told.reason(),
        settings == null
            ? List.of()
            : List.of(settings.databaseId(), settings.sampleRate(), settings.sizeLimit()));
  }

  synchronized Heartbeat heartbeat() {
    String databaseId = settings == null ? "" : settings.databaseId();
    double headroom = headroomSeconds();
    Problem told = told();
    Optional<LossWarning.Warning> loss = lossWarning();
    return new Heartbeat(
        config.cluster(),
        0,
        0,
        config.instance(),
        config.configHash(),
        state,
        told == null ? "" : told.reason(),
        told == null ? "" : told.getMessage(),
        live,
        databaseId,
        newest.batch(),
        databaseId.equals(newest.progress().databaseId()) ? backlog.throughVersion() : 0,
        lagSeconds(),
        Double.isNaN(headroom) ? null : headroom,
        settings == null ? null : settings.sampleRate(),
        settings == null ? null : settings.sizeLimit(),
        settings == null ? 0 : settings.bufferBytes(),
        records,
        lostRecords("undecodable"),
        loss.map(LossWarning.Warning::reason).orElse(""),
        loss.map(LossWarning.Warning::message).orElse(""));
  }
}
