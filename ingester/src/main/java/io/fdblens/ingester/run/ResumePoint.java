package io.fdblens.ingester.run;

import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.label.SampleRates;
import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.write.Gap;
import io.fdblens.ingester.write.Manifest;
import io.fdblens.ingester.write.Manifest.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a session resumes reading, given what is stored and which database it finds.
 *
 * @param others the positions in databases that this cluster name led to before, in case it leads
 *     there again
 * @param replaced whether the database is not the one of the last batch
 * @param gaps what was lost between the last batch and this position
 */
record ResumePoint(
    String databaseId,
    BufferPosition position,
    Map<String, BufferPosition> others,
    SampleRates.State rates,
    boolean replaced,
    List<Gap> gaps) {
  private static final int MAX_OTHERS = 15;

  static ResumePoint of(
      Manifest last, List<Heartbeat> heartbeats, Poll now, boolean live, Timestamps timestamps) {
    Progress progress = last.progress();
    Map<String, BufferPosition> others = new LinkedHashMap<>(progress.positions());
    BufferPosition stored = progress.position();
    others.remove(progress.databaseId());

    // An idle ingester commits nothing, but its heartbeats say how far the buffer was seen empty.
    BufferPosition position = stored;
    for (Heartbeat beat : heartbeats) {
      if (beat.batch() == last.batch() && beat.databaseId().equals(progress.databaseId())) {
        position = position.idleUntil(beat.throughVersion());
      }
    }

    String id = now.settings().databaseId();
    if (last.batch() == 0 || sameDatabase(progress.databaseId(), position, now, live)) {
      return new ResumePoint(id, position, others, progress.rates(), false, List.of());
    }

    others.put(progress.databaseId(), position);
    BufferPosition known = others.remove(id);
    BufferPosition next =
        known != null && sameDatabase(id, known, now, live) ? known : BufferPosition.START;
    others.keySet().stream()
        .limit(Math.max(0, others.size() - MAX_OTHERS))
        .toList()
        .forEach(others::remove);

    double from =
        progress.throughTime()
            + Timestamps.since(stored.throughVersion(), position.throughVersion());
    long resumed = next.throughVersion() > 0 ? next.throughVersion() : now.oldestVersion();
    double to = timestamps.seconds(resumed);
    Loss loss =
        new Loss(
            Loss.Reason.REPLACED,
            position.throughVersion(),
            resumed,
            0,
            "the cluster was rebuilt or swapped, and what was unread in the old one is gone");
    return new ResumePoint(
        id,
        next,
        others,
        SampleRates.State.NONE,
        true,
        position.throughVersion() > 0
            ? List.of(GapBuilder.gap(loss, from, Math.max(from, to)))
            : List.of());
  }

  /**
   * Whether the poll is of the database that has this id and position. A database that had no id
   * can gain one, when it is new or upgraded. On a live cluster, a version below the position means
   * a rebuild. In a capture it may only mean that an older capture is loaded after a newer one.
   */
  static boolean sameDatabase(String id, BufferPosition position, Poll now, boolean live) {
    boolean wentBack = now.version() < position.throughVersion();
    String idNow = now.settings().databaseId();
    return id.equals(idNow)
        ? !(wentBack && live)
        : ProfilingSettings.mayBecome(id, idNow) && !wentBack;
  }
}
