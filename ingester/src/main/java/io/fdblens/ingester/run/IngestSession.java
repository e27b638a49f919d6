package io.fdblens.ingester.run;

import com.apple.foundationdb.KeyValue;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.label.KnownDirectories;
import io.fdblens.ingester.label.Labeler;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.TenantDirectories;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.placement.PlacementRecorder;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.ingester.write.Batch;
import io.fdblens.ingester.write.BatchLimit;
import io.fdblens.ingester.write.HistoryStore;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Recovery;
import io.fdblens.ingester.write.SummaryBuilder;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one database into ClickHouse, a batch at a time, from a start until the first failure. It
 * loads all its state from ClickHouse, so after a failure the ingester throws it away and makes a
 * new one, just as it would after a crash.
 */
final class IngestSession {
  private static final Logger LOG = LoggerFactory.getLogger(IngestSession.class);

  private static final long MAX_BATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  /**
   * At the end of a capture or a single run, a record that has lacked chunks for so many versions
   * is counted as incomplete. A client writes the chunks of a record without a pause, so only a
   * newer one can still be completed.
   */
  private static final long LAST_WAIT = 30 * SystemKeys.VERSIONS_PER_SECOND;

  private static final long QUIET_BYTES = 1_000_000;
  private static final long QUIET_BATCHES_IN_BUFFER = 50;

  /** What the ingester should do after a step. */
  enum Next {
    READ_ON,
    CAUGHT_UP,
    /** Make a new session, for example because the cluster file now leads to another database. */
    START_AGAIN
  }

  private final IngestConfig config;
  private final KeySpace source;
  private final IngesterStatus status;
  private final BatchWriter writer;
  private final HistoryStore store;
  private final BatchLimit limit;
  private final SummaryBuilder summaries;

  private final Timestamps timestamps;
  private final String databaseId;
  private final ManifestBuilder manifests;
  private final SampleRates rates;
  private final Labeler labeler;
  private final Masks masks;
  private final KnownDirectories directories;
  private final RecordProcessor processor;
  private final BufferTail tail;
  private final PlacementRecorder placement;

  /** A single run stops here, or it would never end on a cluster that keeps writing. */
  private final long lastVersionToRead;

  private long bytesInLastBatch;

  /**
   * Restores the state, and commits an empty batch. That takes the next batch number, so any insert
   * that an earlier session still has under way fails.
   */
  IngestSession(
      IngestConfig config,
      KeySpace source,
      Poll first,
      ClickHouse clickHouse,
      HistoryStore store,
      BatchLimit limit,
      List<Heartbeat> heartbeats,
      IngesterStatus status,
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
    String owner = HistoryOwner.check(config, last, first, source.live());
    timestamps = new Timestamps(source, first.version());
    LostBatches lostBatches = new LostBatches(remembered, last);
    ResumePoint start =
        lostBatches.adjust(
            ResumePoint.of(last, heartbeats, first, source.live(), timestamps), first, timestamps);
    databaseId = start.databaseId();
    rates = new SampleRates(start.rates());
    manifests = new ManifestBuilder(config, owner, start, lostBatches, timestamps, rates);
    labeler = new Labeler(config.spec(), recovery.names());
    masks = new Masks(config.spec(), config.maskKey(), last.progress().fieldNames());
    directories = new KnownDirectories(source);
    processor =
        new RecordProcessor(
            labeler,
            masks,
            new TenantDirectories(source, this::setDirectories),
            rates,
            timestamps,
            config.spec().capturesValues(),
            summaries,
            limit);
    tail = new BufferTail(source, start.position(), recovery.recentIds(), processor);
    placement =
        new PlacementRecorder(
            source,
            masks,
            clickHouse,
            config.cluster(),
            config.spec(),
            () -> (long) timestamps.seconds(first.oldestVersion()));
    lastVersionToRead = config.once() && source.live() ? first.version() : Long.MAX_VALUE;
    lostBatches.log();
    if (start.replaced()) {
      LOG.warn("The cluster was rebuilt or swapped; reading database {}", start.databaseId());
    } else if (first.version() < start.position().throughVersion()) {
      LOG.warn("The capture is older than what {} holds, so it adds nothing", config.cluster());
    }

    submit(false);
    writer.await();
  }

  /** Reads one batch, and hands it to the writer if it changed anything. */
  Next step() {
    BufferPosition before = tail.position();
    Next next = readBatch();
    boolean ends = next == Next.CAUGHT_UP && (config.once() || !source.live());
    if (ends) {
      tail.assembler().expire(tail.throughVersion(), LAST_WAIT);
    }
    BufferPosition after = tail.position();
    boolean changed =
        !after.cursor().equals(before.cursor())
            || !processor.losses.isEmpty()
            || rates.hasNewPeriods();
    if (changed) {
      submit(ends);
    }
    // Conflicts are blamed late, which may take batches that hold no new attempts.
    while (summaries.hasDueConflicts(databaseId, after.throughVersion(), ends)) {
      submit(ends);
    }
    if (next != Next.READ_ON) {
      writer.await();
    }
    recordPlacement(next, ends);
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

  /**
   * Reads pages until the buffer ends or the batch is full, or on a live cluster for two seconds.
   */
  private Next readBatch() {
    long deadline = System.nanoTime() + MAX_BATCH_NANOS;
    long bytes = 0;
    Next next = Next.READ_ON;
    while (next == Next.READ_ON
        && bytes < config.batchBytes()
        && !processor.isFull()
        && (!source.live() || System.nanoTime() - deadline < 0)) {
      long room = Math.min(config.batchBytes() - bytes, limit.bytes() / 2);
      Poll poll = tail.poll((int) Math.min(KeySpace.PAGE_BYTES, room));
      next = consume(poll);
      bytes += poll.page().bytes();
    }
    bytesInLastBatch = bytes;
    return next;
  }

  /** Whether the last step read something, but so little that the buffer can hold many such. */
  boolean isQuiet() {
    long buffer = rates.smallestLimitSince(tail.throughVersion());
    return bytesInLastBatch > 0
        && bytesInLastBatch < QUIET_BYTES
        && (buffer == ProfilingSettings.NO_LIMIT
            || bytesInLastBatch < buffer / QUIET_BATCHES_IN_BUFFER);
  }

  private void recordPlacement(Next next, boolean ends) {
    long now =
        source.live()
            ? Instant.now().getEpochSecond()
            : (long) timestamps.seconds(tail.position().throughVersion());
    if (ends) {
      placement.finish(now);
    } else if (source.live() && next != Next.START_AGAIN) {
      placement.step(now);
    }
  }

  private Next consume(Poll poll) {
    if (!poll.settings().databaseId().equals(databaseId)
        || (source.live() && poll.version() < tail.throughVersion())) {
      return Next.START_AGAIN;
    }
    timestamps.polled(poll.version());
    rates.observe(poll.settings(), poll.version());
    List<KeyValue> rows = poll.page().rows();
    if (!rows.isEmpty()) {
      placement.sawRecords();
      manifests.sawRows(poll);
      long newest = SystemKeys.flushVersion(rows.get(rows.size() - 1).getKey());
      if (directories.refresh(newest, poll.version())) {
        setDirectories(null, directories.all());
      }
    }
    processor.startPage(poll.version());
    tail.consume(poll, rates.smallestLimitSince(tail.throughVersion()));
    processor.processHeld();
    status.polled(poll, tail.assembler().pendingBytes() + processor.heldBytes());
    return poll.page().more() && tail.throughVersion() <= lastVersionToRead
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

  /** Fails if ClickHouse has lost the last batch. Call {@link #awaitWriter} first. */
  void verifyStored() {
    store.verify(summaries.last());
  }

  /** At the end, every conflict is blamed at once, since no more winners will be read. */
  private void submit(boolean atEnd) {
    AttemptBlock block = processor.takeBlock();
    Manifest manifest =
        manifests.next(
            summaries.last().manifest(),
            block,
            tail,
            processor.losses,
            labeler.drainNames(),
            masks.fieldNames());
    writer.submit(Batch.of(manifest, block, summaries.finish(manifest, atEnd)));
  }
}
