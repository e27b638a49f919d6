package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Heartbeat.State;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.traffic.TrafficByName;
import io.fdblens.ingester.write.Manifest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How an ingester is doing. The threads that read and write report to it, and probes, metrics and
 * heartbeats read it. Its lock also guards the backlog and the warnings.
 */
public final class IngesterStatus {
  /** Every call to a database times out long before this. */
  private static final long STUCK_NANOS = TimeUnit.MINUTES.toNanos(15);

  public final TrafficByName traffic = new TrafficByName();
  public final IngestCounters counters = new IngestCounters();

  private final IngestConfig config;
  private final boolean live;
  private final Backlog backlog;
  private final ReadingWarnings warnings;

  private State state = State.STARTING;
  private @Nullable Problem problem;
  private @Nullable Problem heartbeatProblem;
  private long activeAt = System.nanoTime();

  private Manifest newest = Manifest.NONE;
  private long readingBytes;
  private long writingBytes;

  IngesterStatus(IngestConfig config, boolean live) {
    this.config = config;
    this.live = live;
    this.backlog = new Backlog(live);
    this.warnings = new ReadingWarnings(config, live);
  }

  synchronized void polled(Poll poll, long heldBytes) {
    backlog.polled(poll);
    warnings.polled(poll, backlog);
    counters.addBytesRead(poll.page().bytes());
    readingBytes = heldBytes;
  }

  synchronized void setThrottled(boolean throttled) {
    warnings.setThrottled(throttled);
  }

  synchronized boolean isThrottled() {
    return warnings.isThrottled();
  }

  synchronized void writing(long bytes) {
    writingBytes = bytes;
  }

  /**
   * This session has stored a batch. Any batches that ClickHouse had lost are now recorded as a
   * gap, so this one becomes the newest even if its number is lower.
   */
  synchronized void stored(Manifest manifest) {
    newest = manifest;
    count(manifest);
  }

  /** Recovery has stored the missing summary of an earlier batch. */
  synchronized void recovered(Manifest manifest) {
    newest = manifest.batch() > newest.batch() ? manifest : newest;
    count(manifest);
  }

  private void count(Manifest manifest) {
    backlog.storedThrough(manifest.progress().position().throughVersion());
    counters.addBatch(manifest);
    manifest.gaps().forEach(warnings::gapStored);
  }

  /** The last batch that this process saw stored. ClickHouse may have lost it since. */
  synchronized Manifest newest() {
    return newest;
  }

  /** Every record that clients flushed before this version is stored. */
  synchronized void caughtUp(long version) {
    backlog.storedThrough(version);
  }

  synchronized void enter(State next, @Nullable Problem cause) {
    if (state != State.STOPPED) {
      state = next;
      problem = cause;
    }
    if (next != State.RUNNING) {
      warnings.readingStopped();
    }
    if (next == State.FAILING) {
      counters.addError();
    }
    activeAt = System.nanoTime();
  }

  /** Sets why the last heartbeat failed, or null if it was stored. */
  synchronized void heartbeatFailed(@Nullable Problem cause) {
    heartbeatProblem = cause;
    if (cause != null) {
      counters.addError();
    }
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

  /**
   * Present if the loop has hung, so that a restart would help. A database that is down does not
   * count.
   */
  public synchronized Optional<Problem> stuck() {
    return System.nanoTime() - activeAt < STUCK_NANOS
        ? Optional.empty()
        : Optional.of(new Problem("Stuck", "the ingester has not moved for 15 minutes"));
  }

  /** The age of the oldest flush that may not be stored. It grows while nothing is polled. */
  synchronized double lagSeconds() {
    return backlog.lagSeconds();
  }

  /** How long until unread records may be trimmed, or NaN if the buffer never fills. */
  synchronized double headroomSeconds() {
    return Math.max(0, backlog.spanSeconds() - lagSeconds());
  }

  /** The profiling settings at the last poll. */
  synchronized Optional<ProfilingSettings> settings() {
    return backlog.settings();
  }

  synchronized long heldBytes() {
    return readingBytes + writingBytes;
  }

  /** The failure, or else the warning about the cluster. */
  private Optional<Problem> reported() {
    return Optional.ofNullable(problem).or(warnings::aboutCluster);
  }

  /** The values that the operator acts on. When one changes, a heartbeat is sent at once. */
  synchronized List<Object> urgentValues() {
    return List.of(
        state,
        warnings.aboutLoss(),
        reported().map(Problem::reason),
        settings().map(now -> List.of(now.databaseId(), now.sampleRate(), now.sizeLimit())));
  }

  synchronized Heartbeat heartbeat() {
    Optional<ProfilingSettings> settings = settings();
    String databaseId = settings.map(ProfilingSettings::databaseId).orElse("");
    double headroom = headroomSeconds();
    Optional<Problem> reported = reported();
    Optional<LossWarning.Warning> loss = warnings.aboutLoss();
    return new Heartbeat(
        config.cluster(),
        0,
        0,
        config.instance(),
        config.configHash(),
        state,
        reported.map(Problem::reason).orElse(""),
        reported.map(Problem::getMessage).orElse(""),
        live,
        databaseId,
        newest.batch(),
        databaseId.equals(newest.progress().databaseId()) ? backlog.throughVersion() : 0,
        lagSeconds(),
        Double.isNaN(headroom) ? null : headroom,
        settings.map(ProfilingSettings::sampleRate).orElse(null),
        settings.map(ProfilingSettings::sizeLimit).orElse(null),
        settings.map(ProfilingSettings::bufferBytes).orElse(0L),
        counters.records(),
        counters.lostRecords(Loss.Reason.UNDECODABLE),
        loss.map(LossWarning.Warning::reason).orElse(""),
        loss.map(LossWarning.Warning::message).orElse(""));
  }
}
