package io.fdblens.ingester.label;

import com.google.common.base.Splitter;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.source.Bytes;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each pair of a place and a pattern an id. When full, it admits only the busy ones. */
final class LabelTable {
  static final int MAX_LABELS = 30_000;

  private final NameTracker tracker;
  private final Place otherPlaces;
  private final Set<Label> all = new LinkedHashSet<>();
  private final Interner<DominantLabel.Score> scores = Interners.newWeakInterner();
  private final AdmissionFilter turnedAway = new AdmissionFilter();

  LabelTable(NameTracker tracker, Place.Registry places, List<StoredName> stored) {
    this.tracker = tracker;
    this.otherPlaces = places.named("(other)");
    for (StoredName name : stored) {
      if (name.canRestore(StoredName.LABEL)) {
        restore(name, places);
      }
    }
  }

  private void restore(StoredName name, Place.Registry places) {
    List<String> fields = Splitter.on(' ').splitToList(name.body());
    Pattern pattern = tracker.pattern(fields.get(0));
    if (pattern != null) {
      Place.Kind kind = Place.Kind.valueOf(fields.get(1));
      boolean inDirectory = kind != Place.Kind.STORE;
      Place place =
          places.of(
              kind,
              kind == Place.Kind.UNKNOWN ? "" : name.prefix(),
              inDirectory ? name.directory() : "",
              inDirectory ? name.directoryLength() : 0,
              Bytes.ofHex(fields.get(2)));
      tracker.restored(
          add(new Label(name.id(), place, pattern, name.directory(), name.directoryLength())),
          name);
    }
  }

  Collection<Label> all() {
    return all;
  }

  /** Null if there is none yet. */
  @Nullable Label find(Place place, Pattern pattern) {
    Label label = place.labels().get(pattern.id());
    if (label != null) {
      tracker.use(label);
    }
    return label;
  }

  Label of(Place place, Pattern pattern) {
    Label label = find(place, pattern);
    return label == null ? create(place, pattern, place.directory, place.directoryLength) : label;
  }

  /** When the table is full, a rare label keeps its pattern and gets the place "(other)". */
  Label create(Place place, Pattern pattern, String head, int headLength) {
    boolean oneOfFew =
        place.kind == Place.Kind.UNKNOWN || (place.kind == Place.Kind.NAMED && headLength == 0);
    if (all.size() >= MAX_LABELS
        && !oneOfFew
        && !turnedAway.admits(31 * place.hashCode() + pattern.id())) {
      return of(otherPlaces, pattern);
    }
    Label label = add(new Label(tracker.newId(), place, pattern, head, headLength));
    tracker.use(label);
    return label;
  }

  private Label add(Label label) {
    all.add(label);
    index(label);
    return label;
  }

  /**
   * When patterns merge, several labels come to mean the same. New keys get the oldest, and stored
   * rows keep theirs.
   */
  private void index(Label label) {
    label.pattern = label.pattern.current();
    label.prefixScore = scores.intern(new DominantLabel.Score(label.prefix()));
    label
        .place
        .labels()
        .merge(label.pattern.id(), label, (one, other) -> one.id < other.id ? one : other);
  }

  /** After the patterns have changed. */
  void reindex() {
    for (Label label : List.copyOf(all)) {
      if (label.pattern.isForgotten()) {
        drop(label);
      } else if (label.pattern != label.pattern.current()
          || label.place.kind == Place.Kind.UNKNOWN) {
        label.place.labels().remove(label.pattern.id(), label);
        index(label);
      }
    }
  }

  void evict() {
    tracker.evict(all, MAX_LABELS, this::drop);
  }

  private void drop(Label label) {
    all.remove(label);
    label.place.labels().remove(label.pattern.id(), label);
  }
}
