package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.fdblens.core.spec.Spec.Retention;
import io.fdblens.ingester.pattern.Pattern;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives out ids, and works out which names each batch must store: the new, the renamed, and those
 * in use that were last stored an hour ago, since stored names expire.
 */
final class NameTracker {
  static final long REPEAT_SECONDS = 3600;

  /** A batch should end once its names take about this much. */
  static final int BATCH_BYTES = 300_000;

  private static final int TYPICAL_BYTES = 300;

  private final InstantSource clock;
  private final long keptSeconds;
  private final List<NamedEntry> used = new ArrayList<>();
  private final Deque<NamedEntry> maybeRenamed = new ArrayDeque<>();
  private final Map<Integer, StoredPattern> patterns = new HashMap<>();
  private int nextId = 1;
  private int batch;
  private int due;
  private long now;

  private static final class StoredPattern extends NamedEntry {
    final Pattern pattern;

    StoredPattern(Pattern pattern) {
      super(pattern.id());
      this.pattern = pattern;
    }

    @Override
    StoredName name() {
      // The text lets `fdblens forget` find the definitions that hold part of a key.
      return StoredName.of(StoredName.PATTERN, id, pattern.name(), pattern.definition());
    }

    @Override
    List<Pattern> patterns() {
      return List.of();
    }
  }

  /** Ids of all kinds come from one counter, which starts after all that are stored. */
  NameTracker(InstantSource clock, Retention retention, List<StoredName> stored) {
    this.keptSeconds =
        TimeUnit.DAYS.toSeconds(
            Ints.max(retention.operations(), retention.mutations(), retention.rollups()));
    this.clock = clock;
    this.now = clock.instant().getEpochSecond();
    for (StoredName name : stored) {
      int next =
          name.canRestore(StoredName.COUNTER) ? Integer.parseInt(name.body()) : name.id() + 1;
      nextId = Math.max(nextId, next);
    }
  }

  int newId() {
    int id = nextId;
    nextId = Math.incrementExact(nextId);
    return id;
  }

  long now() {
    return now;
  }

  void restored(NamedEntry named, StoredName stored) {
    named.fingerprint = fingerprint(stored.withUse(0, 0));
    named.usedAt = stored.usedAt();
  }

  void restored(Pattern pattern, StoredName stored) {
    restored(stored(pattern), stored);
  }

  /** The stored pattern that a definition refers to, unless its name has expired. */
  @Nullable Pattern pattern(String id) {
    StoredPattern stored = patterns.get(Integer.valueOf(id));
    return stored == null ? null : stored.pattern;
  }

  /** Notes that the batch under way has a row with this id. */
  void use(NamedEntry named) {
    if (named.usedIn != batch) {
      named.usedIn = batch;
      named.usedAt = now;
      used.add(named);
      due += isStale(named) ? 1 : 0;
    }
  }

  boolean isFull() {
    return due * TYPICAL_BYTES >= BATCH_BYTES;
  }

  /** Queues everything to be checked for a new name. Call it when patterns have changed. */
  void review(List<? extends Collection<? extends NamedEntry>> tables) {
    maybeRenamed.clear();
    patterns.values().removeIf(stored -> stored.pattern.isForgotten());
    maybeRenamed.addAll(patterns.values());
    tables.forEach(maybeRenamed::addAll);
  }

  /** Lets go of the merged patterns, once the names that refer to them have been rewritten. */
  private void dropMergedPatterns() {
    patterns.values().removeIf(stored -> stored.pattern.current() != stored.pattern);
  }

  /**
   * Ends the batch, and returns the names that it must store. New names for ids that it did not use
   * are spread over several batches, so that each stays small.
   */
  List<StoredName> drain() {
    now = clock.instant().getEpochSecond();
    List<StoredName> names = new ArrayList<>();
    boolean renaming = !maybeRenamed.isEmpty();
    int bytes = 0;
    for (NamedEntry named : used) {
      named.usedAt = now;
      bytes += renaming || isStale(named) ? give(named, isStale(named), names) : 0;
    }
    while (!maybeRenamed.isEmpty() && bytes < 2 * BATCH_BYTES) {
      NamedEntry named = maybeRenamed.remove();
      // Text from keys whose rows have expired must not be stored again.
      boolean isStored = named.fingerprint != 0 && now - named.usedAt < keptSeconds;
      bytes += isStored ? give(named, false, names) : 0;
    }
    if (renaming && maybeRenamed.isEmpty()) {
      dropMergedPatterns();
    }
    // The counter is stored with every batch of names, so it outlives them all and no id is given
    // twice.
    if (!names.isEmpty()) {
      names.add(StoredName.of(StoredName.COUNTER, 0, "", Integer.toString(nextId)));
    }
    used.clear();
    due = 0;
    batch++;
    return names;
  }

  /** Returns the bytes that it added. */
  private int give(NamedEntry named, boolean evenIfSame, List<StoredName> names) {
    StoredName name = named.name();
    long fingerprint = fingerprint(name);
    if (!evenIfSame && fingerprint == named.fingerprint) {
      return 0;
    }
    named.fingerprint = fingerprint;
    named.givenAt = named.usedAt;
    names.add(name.withUse(named.usedAt, Math.max(0, now - named.usedAt)));
    int bytes = name.bytes();
    for (Pattern pattern : named.patterns()) {
      StoredPattern stored = stored(pattern.current());
      if (named.usedAt - stored.givenAt >= REPEAT_SECONDS) {
        stored.usedAt = Math.max(stored.usedAt, named.usedAt);
        bytes += give(stored, true, names);
      }
    }
    return bytes;
  }

  private StoredPattern stored(Pattern pattern) {
    return patterns.computeIfAbsent(pattern.id(), id -> new StoredPattern(pattern));
  }

  private boolean isStale(NamedEntry named) {
    return named.givenAt == 0 || Math.abs(now - named.givenAt) >= REPEAT_SECONDS;
  }

  /**
   * Drops the least recently used entries of a full table. Busy entries are dropped only down to
   * the limit, and idle ones down to three quarters of it. So a table that is too small for its
   * traffic does not keep replacing its entries.
   */
  <T extends NamedEntry> void evict(Collection<T> table, int limit, Consumer<T> drop) {
    if (table.size() < limit) {
      return;
    }
    List<T> oldest = new ArrayList<>(table);
    oldest.sort(Comparator.comparingInt(named -> named.usedIn));
    int size = oldest.size();
    for (T named : oldest) {
      boolean idle = now - named.usedAt >= 600;
      if (size <= (idle ? limit * 3 / 4 : limit)) {
        break;
      }
      drop.accept(named);
      size--;
    }
  }

  private static long fingerprint(StoredName name) {
    return Hashing.farmHashFingerprint64().hashString(name.toString(), UTF_8).asLong();
  }
}
