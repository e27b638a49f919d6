package io.fdblens.ingester.label;

import io.fdblens.ingester.label.Scopes.Scope;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gives each pair of a prefix and a pattern an id, and keeps their number bounded. */
final class Labels {
  static final int UNKNOWN_BYTES = 16;
  static final int MAX_UNKNOWN = 2000;
  static final int MAX_UNKNOWN_IN_PATTERN = 100;
  static final int MAX_WITH_DIRECTORY = 10_000;
  static final int MAX_WITH_DIRECTORY_IN_PATTERN = 1000;
  static final int MAX_IDS = 40_000;

  private static final Place OTHER = Place.named("(other)");
  private static final Place OTHER_UNKNOWN = Place.named("(other unknown)");
  private static final Place OTHER_DIRECTORIES = Place.named("(other directories)");
  private static final String UNKNOWN = "u";

  private final Patterns patterns;
  private final List<Label> all = new ArrayList<>();
  private final Int2ObjectMap<OfPattern> byPattern = new Int2ObjectOpenHashMap<>();
  private final Map<String, Integer> firstOfPrefix = new HashMap<>();
  private int unknown;
  private int withDirectory;
  private int stored;
  private int checkedGeneralisations = -1;

  private static final class OfPattern {
    final Map<Place, Label> known = new HashMap<>();
    final Map<Bytes, Label> unknown = new HashMap<>();
    int withDirectory;
  }

  Labels(Patterns patterns, List<Name> names) {
    this.patterns = patterns;
    for (Name name : names) {
      int colon = name.definition().indexOf(':');
      add(
          new Place(name.prefix(), name.directory(), name.directoryLength()),
          patterns.get(Integer.parseInt(name.definition(), 0, colon, 10)),
          name.definition().substring(colon + 1),
          name.name());
    }
    stored = all.size();
  }

  Label in(Scope scope, Pattern pattern) {
    OfPattern labels = labelsOf(pattern);
    Label label = labels.known.get(scope.place());
    if (label != null) {
      return label;
    }
    if (withDirectory < MAX_WITH_DIRECTORY
        && labels.withDirectory < MAX_WITH_DIRECTORY_IN_PATTERN) {
      return at(scope.place(), pattern);
    }
    return at(
        scope.configured() ? Place.named(scope.place().prefix()) : OTHER_DIRECTORIES, pattern);
  }

  Label unknown(Bytes key, Pattern pattern) {
    OfPattern labels = labelsOf(pattern);
    Bytes start = key.slice(0, Math.min(key.length(), UNKNOWN_BYTES));
    Label label = labels.unknown.get(start);
    if (label != null) {
      return label;
    }
    return unknown < MAX_UNKNOWN
            && labels.unknown.size() < MAX_UNKNOWN_IN_PATTERN
            && all.size() < MAX_IDS
        ? add(Place.named(start + " (unknown)"), pattern, UNKNOWN + start.hex(), "")
        : at(OTHER_UNKNOWN, pattern);
  }

  private Label at(Place place, Pattern pattern) {
    Label label = labelsOf(pattern).known.get(place);
    if (label != null) {
      return label;
    }
    return all.size() < MAX_IDS || place.equals(OTHER)
        ? add(place, pattern, "", "")
        : at(OTHER, patterns.other);
  }

  private Label add(Place place, Pattern pattern, String origin, String storedName) {
    int id = all.size() + 1;
    int first = firstOfPrefix.computeIfAbsent(place.prefix(), prefix -> id);
    Label label = new Label(id, first, place, pattern, origin, storedName);
    all.add(label);
    OfPattern labels = labelsOf(pattern);
    if (origin.isEmpty()) {
      labels.known.put(place, label);
    } else {
      labels.unknown.put(Bytes.ofHex(origin.substring(UNKNOWN.length())), label);
      unknown++;
    }
    if (place.directoryLength() > 0) {
      labels.withDirectory++;
      withDirectory++;
    }
    return label;
  }

  private OfPattern labelsOf(Pattern pattern) {
    return byPattern.computeIfAbsent(pattern.id, id -> new OfPattern());
  }

  /** Gives the labels that are new or renamed since the last call. */
  void drain(Consumer<Name> names) {
    int from = checkedGeneralisations == patterns.generalisations() ? stored : 0;
    for (Label label : all.subList(from, all.size())) {
      if (!label.storedName.equals(label.pattern.name())) {
        label.storedName = label.pattern.name();
        names.accept(
            new Name(
                Name.LABEL,
                label.id(),
                label.storedName,
                label.place.prefix(),
                label.place.directory(),
                label.place.directoryLength(),
                label.pattern.id + ":" + label.origin));
      }
    }
    stored = all.size();
    checkedGeneralisations = patterns.generalisations();
  }
}
