package io.fdblens.ingester.run;

import com.apple.foundationdb.KeyValue;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.assemble.Position;
import io.fdblens.ingester.assemble.Tail;
import io.fdblens.ingester.label.KnownDirectories;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.ingester.write.AttemptRows;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.Progress;
import io.fdblens.ingester.write.Manifest.SettingsChange;
import io.fdblens.ingester.write.Settling;
import io.fdblens.ingester.write.Store;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An unbroken stretch of ingesting one database. All its state comes from ClickHouse when it
 * starts, so after any failure it is thrown away, just as after a crash.
 */
final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private static final long MAX_BATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** A client goes straight on to its next commit, so at the end only a fresh record can be cut. */
  private static final long LAST_WAIT = 30 * SystemKeys.VERSIONS_PER_SECOND;

  /** What a step leaves to do. */
  enum Next {
    READ_ON,
    CAUGHT_UP,
    /** The database is another one now. */
    START_AGAIN
  }

  private final IngestConfig config;
  private final KeySpace source;
  private final Status status;
  private final BatchWriter writer;
  private final Timeline timeline;
  private final Start start;
  private final SampleRates rates;
  private final Labeler labeler;
  private final KnownDirectories directories;
  private final Transcriber transcriber;
  private final Tail tail;
  private Settling settling;
  private long limitVersion = Long.MAX_VALUE;

  /** Commits a batch with no rows, which shuts out every insert that an earlier session sent. */
  Session(
      IngestConfig config,
      KeySpace source,
      Poll first,
      Store store,
      List<Heartbeat> heartbeats,
      Status status,
      Executor executor) {
    this.config = config;
    this.source = source;
    this.status = status;
    writer = new BatchWriter(store, status, executor);
    Manifest last = writer.last();
    timeline = new Timeline(source, first.version());
    start = Start.of(last, heartbeats, first, source.live(), timeline);
    rates = new SampleRates(start.rates());
    labeler = new Labeler(config.spec().prefixes(), store.names());
    directories = new KnownDirectories(source);
    transcriber = new Transcriber(labeler, rates, timeline, config.spec().capturesValues());
    tail = new Tail(source, start.position(), store.recentIds(last.batch()), transcriber);
    if (config.once() && source.live()) {
      limitVersion = first.version();
    }
    if (start.replaced()) {
      LOG.warn("The cluster was rebuilt or swapped; reading database {}", start.databaseId());
    } else if (first.version() < start.position().throughVersion()) {
      LOG.warn("The capture is older than what {} holds, so it adds nothing", config.cluster());
    }

    settling = last.settling().next();
    Settling.Step plan = plan(start.replaced());
    submit(start.replaced() ? plan.thenAfresh(last.batch() + 1) : plan, start.gaps());
    writer.await();
  }

  /** Reads one batch, and hands it to the writer if it changed anything. */
  Next step() {
    Position before = tail.position();
    long deadline = System.nanoTime() + MAX_BATCH_NANOS;
    long bytes = 0;
    Next next = Next.READ_ON;
    while (next == Next.READ_ON
        && bytes < config.batchBytes()
        && !transcriber.rows().isFull()
        && (!source.live() || System.nanoTime() - deadline < 0)) {
      Poll poll = tail.poll((int) Math.min(KeySpace.PAGE_BYTES, config.batchBytes() - bytes));
      next = consume(poll);
      bytes += poll.page().bytes();
    }

    boolean ends = next == Next.CAUGHT_UP && (config.once() || !source.live());
    if (ends) {
      tail.assembler().expire(tail.throughVersion(), LAST_WAIT);
    }
    Settling.Step plan = plan(ends);
    Position after = tail.position();
    boolean changed =
        !after.cursor().equals(before.cursor())
            || !transcriber.losses.isEmpty()
            || rates.hasNewPeriods()
            || plan.hasWork();
    if (changed) {
      submit(plan, List.of());
    }
    if (next != Next.READ_ON) {
      writer.await();
    }
    if (next == Next.CAUGHT_UP) {
      status.caughtUp(after.throughVersion());
    }
    if (ends && !after.unfinished().isEmpty()) {
      LOG.warn(
          "{} records lack their last chunks, and are stored if a later run finds them",
          after.unfinished().size());
    }
    return next;
  }

  private Next consume(Poll poll) {
    if (!poll.settings().databaseId().equals(start.databaseId())
        || (source.live() && poll.version() < tail.throughVersion())) {
      return Next.START_AGAIN;
    }
    timeline.polled(poll.version());
    rates.observe(poll.settings(), poll.version());
    List<KeyValue> rows = poll.page().rows();
    if (!rows.isEmpty()) {
      long newest = SystemKeys.flushVersion(rows.get(rows.size() - 1).getKey());
      if (directories.refresh(newest, poll.version())) {
        labeler.setDirectories(directories.all());
      }
    }
    tail.consume(poll, rates.smallestLimitSince(tail.throughVersion()));
    status.polled(poll, tail.assembler().pendingBytes() + transcriber.rows().bytes());
    return poll.page().more() && tail.throughVersion() <= limitVersion
        ? Next.READ_ON
        : Next.CAUGHT_UP;
  }

  void awaitWriter() {
    writer.await();
  }

  private Settling.Step plan(boolean last) {
    return settling.step(
        writer.last().batch() + 1, tail.throughVersion(), transcriber.rows().keys(), last);
  }

  private void submit(Settling.Step plan, List<Gap> earlierGaps) {
    Manifest previous = writer.last();
    AttemptRows rows = transcriber.takeRows();
    Map<String, Position> positions = new LinkedHashMap<>(start.others());
    positions.put(start.databaseId(), tail.position());
    writer.submit(
        new Manifest(
            previous.batch() + 1,
            UUID.randomUUID().toString(),
            TimeUnit.SECONDS.toDays(previous.ingestedAt()),
            Instant.now().getEpochSecond(),
            config.retention(),
            rows.rows(),
            rows.events(),
            new Progress(
                start.databaseId(),
                positions,
                timeline.seconds(tail.throughVersion()),
                rates.state()),
            plan,
            labeler.drainNames(),
            Stream.concat(earlierGaps.stream(), transcriber.losses.drain(timeline).stream())
                .toList(),
            rates.drainNewPeriods().stream()
                .map(period -> new SettingsChange(timeline.seconds(period.version()), period))
                .toList()),
        rows);
    settling = plan.next();
  }
}
