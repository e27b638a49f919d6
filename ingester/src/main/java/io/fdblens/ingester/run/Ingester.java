package io.fdblens.ingester.run;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Heartbeat.State;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.run.IngestSession.Next;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.write.BatchLimit;
import io.fdblens.ingester.write.HistoryStore;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the profile buffer of a cluster or a capture into ClickHouse. This class is the loop: it
 * polls, retries with back-off, and decides when to give up. A {@link IngestSession} reads and
 * writes.
 */
public final class Ingester {
  private static final Logger LOG = LoggerFactory.getLogger(Ingester.class);

  static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

  /** A small batch costs ClickHouse the same whatever it holds, so a quiet cluster sends fewer. */
  private static final Duration QUIET_INTERVAL = Duration.ofSeconds(4);

  /** How long a service waits for a ClickHouse that it has never reached. */
  private static final Duration FIRST_CONTACT = Duration.ofSeconds(20);

  /** How long a single run waits for a database that went down, or for another ingester to stop. */
  private static final Duration ONCE_OUTAGE = Duration.ofSeconds(60);

  private static final Set<String> MAY_NOT_WRITE =
      Set.of(HistoryOwner.STANDBY, Heartbeat.NAME_TAKEN, Heartbeat.IDENTIFYING);
  private static final Set<String> FATAL =
      Set.of(BatchWriter.OVERTAKEN, Schema.TOO_NEW, BadInput.CAPTURE.reason());

  private final IngestConfig config;
  private final KeySpace source;
  private final IngesterStatus status;
  private final ClickHouse clickHouse;
  private final SchemaCheck schemaCheck;
  private final HeartbeatWriter heartbeatWriter;
  private final OutageLog outages = new OutageLog();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final ExecutorService writers =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setNameFormat("writer").setDaemon(true).build());
  private final BatchLimit limit = new BatchLimit();
  private @Nullable IngestSession session;
  private boolean reachedBothDatabases;

  /** The caller closes the source. */
  public Ingester(IngestConfig config, KeySpace source) {
    this.config = config;
    this.source = source;
    this.status = new IngesterStatus(config, source.live());
    this.clickHouse = new ClickHouse(config.endpoint(), HistoryStore.SETTINGS);
    this.schemaCheck = new SchemaCheck(config, clickHouse);
    this.heartbeatWriter = new HeartbeatWriter(clickHouse, status, outages);
  }

  public IngesterStatus status() {
    return status;
  }

  /** Returns at the end of a single run, or when stopped. Throws a problem that it gives up on. */
  public void run() {
    RetryPolicy<Next> retry =
        RetryPolicy.<Next>builder()
            .handle(Problem.class)
            .withMaxRetries(-1)
            .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(5))
            .withJitter(0.25)
            .build();
    try {
      while (stopping.getCount() > 0) {
        long began = System.nanoTime();
        Next next = Failsafe.with(retry).get(context -> tryStep(context.getElapsedTime()));
        if (next == Next.CAUGHT_UP) {
          if (config.once()) {
            return;
          }
          Duration interval = session != null && session.isQuiet() ? QUIET_INTERVAL : POLL_INTERVAL;
          pause(interval.minusNanos(System.nanoTime() - began));
        }
      }
    } catch (GivenUp e) {
      status.enter(State.STOPPED, e.problem);
      throw e.problem;
    } finally {
      stop();
      writers.shutdown();
      clickHouse.close();
    }
  }

  /**
   * Sends a last heartbeat, within three seconds. A batch under way is either stored whole or read
   * again by the next run.
   */
  public void stop() {
    stopping.countDown();
    status.enter(State.STOPPED, null);
    heartbeatWriter.stop();
  }

  /** Runs a step, and throws a problem to be retried, or {@link GivenUp}. */
  private Next tryStep(Duration failingFor) {
    if (stopping.getCount() == 0) {
      return Next.CAUGHT_UP;
    }
    int limitChanges = limit.changes();
    try {
      Next next = stepOrDiagnose();
      status.setThrottled(source.throttled());
      status.enter(State.RUNNING, null);
      // An idle step succeeds without ClickHouse, so an outage is over only when a heartbeat
      // succeeds too.
      outages.recoveredIf(() -> status.unready().isEmpty());
      return next;
    } catch (Problem problem) {
      if (problem.reason().equals(ClickHouse.TOO_LARGE) && limit.changes() > limitChanges) {
        LOG.info(
            "A proxy refused a request as too large; batches now end at {} kB",
            limit.bytes() / 1000);
        return Next.START_AGAIN;
      }
      if (problem.reason().equals(HistoryStore.ERASING)) {
        LOG.info("Waiting for fdblens forget, and then going on from what is stored");
        pause(POLL_INTERVAL);
        return Next.START_AGAIN;
      }
      if (FATAL.contains(problem.reason()) || failingFor.compareTo(patience(problem)) >= 0) {
        throw new GivenUp(problem);
      }
      outages.failed(problem);
      status.enter(
          MAY_NOT_WRITE.contains(problem.reason()) ? State.STANDBY : State.FAILING, problem);
      throw problem;
    } finally {
      heartbeatWriter.beatIfChanged();
    }
  }

  private void pause(Duration time) {
    boolean unused = Uninterruptibles.awaitUninterruptibly(stopping, time);
  }

  /** How long this problem may last before the ingester gives up. */
  private Duration patience(Problem problem) {
    if (config.once() && problem.reason().equals(ServerInfo.SEPARATE)) {
      return Duration.ZERO;
    }
    if (config.once()) {
      return reachedBothDatabases || problem.reason().equals(HistoryOwner.STANDBY)
          ? ONCE_OUTAGE
          : Duration.ZERO;
    }
    return schemaCheck.hasPassed() ? Duration.ofSeconds(Long.MAX_VALUE) : FIRST_CONTACT;
  }

  /** A second server behind the URL can look like a second ingester, so that is ruled out first. */
  private Next stepOrDiagnose() {
    try {
      return step();
    } catch (Problem problem) {
      if (problem.reason().equals(BatchWriter.OVERTAKEN)) {
        ServerInfo.survey(clickHouse, config.topology());
      }
      throw problem;
    }
  }

  /** Keeps the session only if the step succeeds. */
  private Next step() {
    IngestSession kept = session;
    session = null;
    if (kept != null && schemaCheck.isDue()) {
      kept.awaitWriter();
      schemaCheck.run();
      // An idle ingester writes nothing, so nothing else would tell it of a restore.
      kept.verifyStored();
    }
    IngestSession current = kept == null ? open() : kept;
    Next next;
    try {
      next = current.step();
    } catch (Problem problem) {
      // The next session must not race this one's last batch.
      current.awaitWriter();
      throw problem;
    }
    if (kept == null) {
      // Wait for a new session's first batch. If ClickHouse refuses every batch, each try then
      // fails, and the back-off grows as in any other outage.
      current.awaitWriter();
    }
    session = next == Next.START_AGAIN ? null : current;
    return next;
  }

  private IngestSession open() {
    ServerInfo server = ServerInfo.survey(clickHouse, config.topology());
    schemaCheck.run();
    heartbeatWriter.start();
    List<Heartbeat> heartbeats = Heartbeat.latest(clickHouse, config.cluster());
    Poll first = source.read(Poll::peek);
    status.polled(first, 0);
    if (config.identifyOnly()) {
      throw new Problem(
          Heartbeat.IDENTIFYING,
          "storing nothing until the operator has checked that no other resource reads this database");
    }
    HistoryStore store = new HistoryStore(clickHouse, server, config.cluster(), limit);
    // The session checks the owner too, but only after its recovery, which already writes.
    HistoryOwner.check(config, store.checkpoint().manifest(), first, source.live());
    HistoryOwner.checkNoOtherIngester(config, heartbeats);
    reachedBothDatabases = true;
    return new IngestSession(
        config, source, first, clickHouse, store, limit, heartbeats, status, writers);
  }

  /** Carries a problem past the retry policy. */
  private static final class GivenUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    GivenUp(Problem problem) {
      super(problem);
      this.problem = problem;
    }
  }
}
