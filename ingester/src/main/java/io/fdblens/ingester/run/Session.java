package io.fdblens.ingester.run;

import com.apple.foundationdb.KeyValue;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.assemble.Position;
import io.fdblens.ingester.assemble.Tail;
import io.fdblens.ingester.label.KnownDirectories;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.SampleRates.Period;
import io.fdblens.ingester.label.TenantDirectories;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.placement.PlacementRecorder;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.ingester.write.Batch;
import io.fdblens.ingester.write.BatchLimit;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.HistoryStart;
import io.fdblens.ingester.write.Manifest.Progress;
import io.fdblens.ingester.write.Manifest.SettingsChange;
import io.fdblens.ingester.write.Recovery;
import io.fdblens.ingester.write.Store;
import io.fdblens.ingester.write.Summaries;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
  private final Store store;
  private final BatchLimit limit;
  private final Summaries summaries;
  private final Rollback rollback;
  private final Timeline timeline;
  private final Start start;
  private final String owner;
  private final SampleRates rates;
  private final Labeler labeler;
  private final Masks masks;
  private final KnownDirectories directories;
  private final Transcriber transcriber;
  private final Tail tail;
  private final PlacementRecorder placement;
  private HistoryStart historyStart;
  private long limitVersion = Long.MAX_VALUE;

  /** Commits a batch with no rows, which shuts out every insert that an earlier session sent. */
  Session(
      IngestConfig config,
      KeySpace source,
      Poll first,
      ClickHouse clickHouse,
      Store store,
      BatchLimit limit,
      List<Heartbeat> heartbeats,
      Status status,
      Executor executor) {
    this.config = config;
    this.source = source;
    this.status = status;
    this.store = store;
    this.limit = limit;
    writer = new BatchWriter(store, status, executor);
    Manifest remembered = status.newest();
    Recovery recovery = new Recovery(store, limit, status::recovered);
    summaries = recovery.summaries();
    Manifest last = summaries.last().manifest();
    owner = HistoryOwner.check(config, last, first, source.live());
    timeline = new Timeline(source, first.version());
    rollback = new Rollback(remembered, last);
    start =
        rollback.adjust(
            Start.of(last, heartbeats, first, source.live(), timeline), first, timeline);
    historyStart = rollback.historyStart();
    rates = new SampleRates(start.rates());
    labeler = new Labeler(config.spec(), recovery.names());
    masks = new Masks(config.spec(), config.maskKey(), last.progress().fieldNames());
    directories = new KnownDirectories(source);
    transcriber =
        new Transcriber(
            labeler,
            masks,
            new TenantDirectories(source, this::setDirectories),
            rates,
            timeline,
            config.spec().capturesValues(),
            summaries,
            limit);
    tail = new Tail(source, start.position(), recovery.recentIds(), transcriber);
    placement =
        new PlacementRecorder(
            source,
            masks,
            clickHouse,
            config.cluster(),
            config.spec(),
            () -> (long) timeline.seconds(first.oldestVersion()));
    if (config.once() && source.live()) {
      limitVersion = first.version();
    }
    if (rollback.happened()) {
      LOG.warn(
          "ClickHouse has gone back from batch {} to {}; reading again what the buffer still has",
          remembered.batch(),
          last.batch());
    }
    if (start.replaced()) {
      LOG.warn("The cluster was rebuilt or swapped; reading database {}", start.databaseId());
    } else if (first.version() < start.position().throughVersion()) {
      LOG.warn("The capture is older than what {} holds, so it adds nothing", config.cluster());
    }

    submit(start.gaps(), rollback.lostSettings(start), false);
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
        && !transcriber.isFull()
        && (!source.live() || System.nanoTime() - deadline < 0)) {
      long room = Math.min(config.batchBytes() - bytes, limit.bytes() / 2);
      Poll poll = tail.poll((int) Math.min(KeySpace.PAGE_BYTES, room));
      next = consume(poll);
      bytes += poll.page().bytes();
    }

    boolean ends = next == Next.CAUGHT_UP && (config.once() || !source.live());
    if (ends) {
      tail.assembler().expire(tail.throughVersion(), LAST_WAIT);
    }
    Position after = tail.position();
    boolean changed =
        !after.cursor().equals(before.cursor())
            || !transcriber.losses.isEmpty()
            || rates.hasNewPeriods();
    if (changed) {
      submit(List.of(), List.of(), ends);
    }
    while (summaries.hasVerdicts(start.databaseId(), after.throughVersion(), ends)) {
      submit(List.of(), List.of(), ends);
    }
    if (next != Next.READ_ON) {
      writer.await();
    }
    long now =
        source.live()
            ? Instant.now().getEpochSecond()
            : (long) timeline.seconds(after.throughVersion());
    if (ends) {
      placement.finish(now);
    } else if (source.live() && next != Next.START_AGAIN) {
      placement.step(now);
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
      placement.sawRecords();
      if (historyStart.version() == 0) {
        long version = SystemKeys.flushVersion(rows.get(0).getKey());
        boolean untrimmed = !Tail.mayBeTrimmed(poll, rates.smallestLimitSince(0));
        historyStart = new HistoryStart(version, timeline.seconds(version), untrimmed);
      }
      long newest = SystemKeys.flushVersion(rows.get(rows.size() - 1).getKey());
      if (directories.refresh(newest, poll.version())) {
        setDirectories(null, directories.all());
      }
    }
    transcriber.startPage(poll.version());
    tail.consume(poll, rates.smallestLimitSince(tail.throughVersion()));
    transcriber.transcribeHeld();
    status.polled(poll, tail.assembler().pendingBytes() + transcriber.heldBytes());
    return poll.page().more() && tail.throughVersion() <= limitVersion
        ? Next.READ_ON
        : Next.CAUGHT_UP;
  }

  private void setDirectories(@Nullable Bytes tenant, Collection<Directory> found) {
    labeler.setDirectories(tenant, masks.setDirectories(tenant, found));
    if (config.spec().masksKeys()) {
      placement.masksChanged();
    }
  }

  void awaitWriter() {
    writer.await();
  }

  /** Fails if ClickHouse has lost the last batch. Call it only when that is stored. */
  void verifyStored() {
    store.verify(summaries.last());
  }

  private void submit(List<Gap> earlierGaps, List<Period> earlierSettings, boolean atEnd) {
    Manifest previous = summaries.last().manifest();
    AttemptBlock block = transcriber.takeBlock();
    Map<String, Position> positions = new LinkedHashMap<>(start.others());
    positions.put(start.databaseId(), tail.position());
    Manifest manifest =
        new Manifest(
            Manifest.FORMAT,
            previous.batch() + 1,
            UUID.randomUUID().toString(),
            TimeUnit.SECONDS.toDays(previous.ingestedAt()),
            Instant.now().getEpochSecond(),
            config.retention(),
            block.attempts(),
            block.events(),
            historyStart,
            new Progress(
                start.databaseId(),
                positions,
                timeline.seconds(tail.throughVersion()),
                rates.state(),
                masks.fieldNames(),
                owner),
            labeler.drainNames(),
            Stream.concat(
                    earlierGaps.stream(),
                    transcriber.losses.drain(timeline, tail.throughVersion()).stream()
                        .map(rollback::explain))
                .toList(),
            Stream.concat(earlierSettings.stream(), rates.drainNewPeriods().stream())
                .map(period -> new SettingsChange(timeline.seconds(period.version()), period))
                .toList());
    writer.submit(Batch.of(manifest, block, summaries.finish(manifest, atEnd)));
  }
}
