package io.fdblens.ingester.run;

import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.label.SampleRates.Period;
import io.fdblens.ingester.label.StoredName;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.source.SystemKeys;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.HistoryStart;
import io.fdblens.ingester.write.Manifest.Progress;
import io.fdblens.ingester.write.Manifest.SettingsChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Makes the manifest of each batch of one session: the row that says how far the buffer has been
 * read, and which gaps, settings and names the batch adds.
 */
final class ManifestBuilder {
  private final IngestConfig config;
  private final String owner;
  private final ResumePoint start;
  private final LostBatches lostBatches;
  private final Timestamps timestamps;
  private final SampleRates rates;

  /** For the next manifest. At first these hold what was lost before the session began. */
  private final List<Gap> gaps;

  private final List<Period> settings;
  private HistoryStart historyStart;

  ManifestBuilder(
      IngestConfig config,
      String owner,
      ResumePoint start,
      LostBatches lostBatches,
      Timestamps timestamps,
      SampleRates rates) {
    this.config = config;
    this.owner = owner;
    this.start = start;
    this.lostBatches = lostBatches;
    this.timestamps = timestamps;
    this.rates = rates;
    this.gaps = new ArrayList<>(start.gaps());
    this.settings = new ArrayList<>(lostBatches.lostSettings(start));
    this.historyStart = lostBatches.historyStart();
  }

  /** Takes a poll that has rows. History starts at the first row that was ever read. */
  void sawRows(Poll poll) {
    if (historyStart.version() == 0) {
      long version = SystemKeys.flushVersion(poll.page().rows().get(0).getKey());
      boolean untrimmed = !BufferTail.mayBeTrimmed(poll, rates.smallestLimitSince(0));
      historyStart = new HistoryStart(version, timestamps.seconds(version), untrimmed);
    }
  }

  /** Takes the losses and the changes of settings that have been seen since the previous batch. */
  Manifest next(
      Manifest previous,
      AttemptBlock block,
      BufferTail tail,
      GapBuilder losses,
      List<StoredName> names,
      List<Long> fieldNames) {
    Map<String, BufferPosition> positions = new LinkedHashMap<>(start.others());
    positions.put(start.databaseId(), tail.position());
    Progress progress =
        new Progress(
            start.databaseId(),
            positions,
            timestamps.seconds(tail.throughVersion()),
            rates.state(),
            fieldNames,
            owner);
    losses
        .drain(timestamps, tail.throughVersion())
        .forEach(gap -> gaps.add(lostBatches.explain(gap)));
    settings.addAll(rates.drainNewPeriods());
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
            progress,
            names,
            List.copyOf(gaps),
            settings.stream()
                .map(period -> new SettingsChange(timestamps.seconds(period.version()), period))
                .toList());
    gaps.clear();
    settings.clear();
    return manifest;
  }
}
