package io.fdblens.ingester.label;

import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.pattern.PatternLearner;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives attempts their labels, shapes and names. Show it a page of attempts with {@link #preview},
 * let it {@link #learn}, and then {@link #label} each. After a restart, a new labeler continues
 * from whichever of the drained names are still stored.
 */
public final class Labeler {
  private static final int REMEMBERED_READS = 16;
  private static final int SMALL_PAGE = 10 * LearningSchedule.PROBED_ATTEMPTS;

  private final NameTracker tracker;
  private final PatternTree tree;
  private final LabelTable labels;
  private final ShapeTable shapes;
  private final TransactionNames names;
  private final ConfiguredEntries configured;
  private final KeyLabeler keys;
  private final LearningSchedule schedule;
  private final ScanJoiner scans = new ScanJoiner();
  private final DominantLabel read = new DominantLabel();
  private final DominantLabel written = new DominantLabel();
  private final LabelledAttempt result = new LabelledAttempt();

  /** The label of each event so far that is a read. */
  private final List<@Nullable Label> eventLabels = new ArrayList<>();

  /** The indexes of the attempt's first few reads. */
  private final int[] reads = new int[REMEMBERED_READS];

  private int readCount;
  private List<Event> events = List.of();
  private int indexedVersion = -1;
  private boolean renamed;
  private boolean labelledAny;

  public Labeler(Spec spec, List<StoredName> stored) {
    this(spec, stored, InstantSource.system());
  }

  Labeler(Spec spec, List<StoredName> unsorted, InstantSource clock) {
    List<StoredName> stored =
        unsorted.stream().sorted(Comparator.comparingInt(StoredName::id)).toList();
    tracker = new NameTracker(clock, spec.retention(), stored);
    tree = new PatternTree(tracker::newId);
    for (StoredName name : stored) {
      Pattern pattern =
          name.canRestore(StoredName.PATTERN) ? tree.restore(name.id(), name.body()) : null;
      if (pattern != null) {
        tracker.restored(pattern, name);
      }
    }
    Place.Registry places = new Place.Registry();
    labels = new LabelTable(tracker, places, stored);
    shapes = new ShapeTable(tracker, tree, stored);
    names = new TransactionNames(tracker, tree, stored);
    configured = new ConfiguredEntries(spec, stored);
    keys = new KeyLabeler(spec, tree, labels, places, configured);
    schedule = new LearningSchedule(keys, names, new PatternLearner(tree, keys.busyPlaces), clock);
    followTree();
  }

  /** Sets the directories of a tenant, or with null those outside all tenants. */
  public void setDirectories(@Nullable Bytes tenant, Collection<Directory> directories) {
    keys.setDirectories(tenant, directories);
  }

  /**
   * Whether a page must be previewed before it is labelled. If not, each attempt may be labelled as
   * soon as it is decoded, unless it {@link #opensNewStore}. That is much quicker, because a page
   * of decoded attempts does not fit in the processor's cache.
   *
   * @param previewOne calls {@link #preview} on the attempt at an index of the page
   */
  public boolean needsPreview(int pageSize, IntConsumer previewOne) {
    return pageSize < SMALL_PAGE || schedule.needsRound(pageSize, previewOne);
  }

  /** Whether the attempt shows a record store that the next {@link #learn} will add. */
  public boolean opensNewStore(Attempt attempt) {
    keys.stores.search(attempt, false);
    return keys.stores.hasUnpublished();
  }

  /** Holds the attempt until the next {@link #learn}. */
  public void preview(Attempt attempt, Bytes debugId) {
    schedule.add(attempt, debugId);
  }

  public void learn() {
    try {
      schedule.learn();
    } finally {
      followTree();
    }
  }

  private void followTree() {
    if (indexedVersion != tree.version()) {
      indexedVersion = tree.version();
      labels.reindex();
      shapes.reindex();
      names.reindex();
      renamed = true;
    }
  }

  /** Whether the batch under way has so many names to store that it should end. */
  public boolean isFull() {
    return tracker.isFull();
  }

  /** The names that the batch must store: see {@link NameTracker}. */
  public List<StoredName> drainNames() {
    if (shapes.takeJoined() || renamed) {
      tracker.review(List.of(labels.all(), shapes.all(), names.all()));
      renamed = false;
    }
    configured.report(tracker, labelledAny);
    labelledAny = false;
    List<StoredName> drained = tracker.drain();
    labels.evict();
    shapes.evict();
    names.evict();
    return drained;
  }

  /** Lets go of the last attempt, which may be large. */
  public void release() {
    result.clear();
    eventLabels.clear();
    scans.clear();
    events = List.of();
    readCount = 0;
  }

  public LabelledAttempt label(Attempt attempt, Bytes debugId) {
    release();
    labelledAny = true;
    events = attempt.events();
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      int first = event.type().readsRange() ? scans.firstFetch(event, i) : i;
      Label label = null;
      int id = Label.NONE;
      Bytes text = Bytes.EMPTY;
      if (event.commit() != null) {
        keys.enter(event.tenant());
        id = commit(ApplicationKeys.of(event, event.commit()));
        result.label = id;
      } else if (event.type().reads()) {
        keys.enter(event.tenant());
        label = read(event, i, eventLabelOf(first, i));
        id = label.id;
        text = keys.text;
      }
      eventLabels.add(label);
      result.eventLabels.add(id);
      result.eventFirstFetch.add(first);
      result.eventTexts.set(i, text);
    }
    int mostRead = read.finish();
    result.label = result.label == Label.NONE ? mostRead : result.label;
    result.shape = shapes.finish();
    result.name = names.of(debugId);
    return result;
  }

  private @Nullable Label eventLabelOf(int first, int index) {
    return first == index ? null : eventLabels.get(first);
  }

  /** A later fetch of a scan is given the label of the first. */
  private Label read(Event event, int index, @Nullable Label ofScan) {
    boolean range = event.type().readsRange();
    // A scan with an empty end would pass for a single key.
    if (readCount < REMEMBERED_READS && range != event.end().isEmpty()) {
      reads[readCount++] = index;
    }
    if (ofScan != null) {
      keys.decode(event.key(), event.end());
      return ofScan;
    }
    Label label = keys.label(event.key(), event.end(), true);
    shapes.touch(range ? Shape.GET_RANGE : Shape.GET, label.pattern);
    read.count(label, event.size());
    result.directoryReads += keys.isDirectoryMetadata() ? 1 : 0;
    return label;
  }

  private int commit(Commit commit) {
    List<Range> writes = commit.writes();
    int next = 0;
    for (Mutation mutation : commit.mutations()) {
      Label label = written(mutation.key(), mutation.end());
      shapes.touch(Shape.action(mutation), label.pattern);
      written.count(label, mutation.key().length() + mutation.value().length());
      result.wideClears += !mutation.end().isEmpty() && isWide(mutation) ? 1 : 0;
      boolean isRange =
          next < writes.size()
              && writes.get(next).begin().equals(mutation.key())
              && writes.get(next).end().equals(mutation.end())
              && mutation.type() != MutationType.SET_VERSIONSTAMPED_KEY;
      next += isRange ? 1 : 0;
      if (isRange) {
        result.mutationIsRange.set(result.mutations.size());
      }
      result.mutationTexts.set(result.mutations.size(), keys.text);
      result.mutations.add(mutation);
      result.mutationLabels.add(label.id);
    }
    boolean onlyConflictRanges = commit.mutations().isEmpty();
    for (int i = next; i < writes.size(); i++) {
      Label label = written(writes.get(i).begin(), writes.get(i).end());
      result.writes.add(writes.get(i));
      result.writeLabels.add(label.id);
      if (onlyConflictRanges) {
        written.count(label, 0);
        shapes.touch(Shape.WRITE_CONFLICT, label.pattern);
      }
    }
    for (Range range : commit.reads()) {
      int same = readOf(range.begin(), range.end());
      if (same >= 0 && !result.eventIsRange.get(same)) {
        result.eventIsRange.set(same);
        continue;
      }
      Label label = keys.label(range.begin(), range.end(), true);
      result.readTexts.set(result.reads.size(), keys.text);
      result.reads.add(range);
      result.readLabels.add(label.id);
      if (onlyConflictRanges && readCount == 0) {
        shapes.touch(Shape.READ_CONFLICT, label.pattern);
      }
    }
    return written.finish();
  }

  /** Whether the clear that was just labelled reaches beyond the ids of one pattern. */
  private boolean isWide(Mutation clear) {
    return !keys.isReserved()
        && (keys.firstId() < 0 || clear.key().shared(clear.end()) < keys.firstId());
  }

  private Label written(Bytes key, Bytes end) {
    int same = end.isEmpty() ? readOf(key, end) : -1;
    Label label = same < 0 ? null : eventLabels.get(same);
    if (label == null) {
      return keys.label(key, end, false);
    }
    keys.text = result.eventTexts.get(same);
    return label;
  }

  /** A commit's keys are mostly those that its attempt has just read. Returns the event, or -1. */
  private int readOf(Bytes key, Bytes end) {
    for (int i = 0; i < readCount; i++) {
      Event event = events.get(reads[i]);
      if (event.key().equals(key) && event.end().equals(end)) {
        return reads[i];
      }
    }
    return -1;
  }
}
