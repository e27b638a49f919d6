package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.MutationType;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Fingerprints attempts. A shape is a set of touches, each an action on a pattern, so it does not
 * depend on order, repetition or outcome. A touch is stored as action * 65536 + pattern id.
 */
final class Shapes {
  static final int MAX_SHAPES = 2048;
  static final int MAX_TOUCHES = 64;

  /** Merged shapes keep their ids. */
  static final int MAX_IDS = 20_000;

  static final int GET = 0;
  static final int GET_RANGE = 1;

  private static final int CLEAR_RANGE = 2;
  private static final int FIRST_MUTATION = 3;
  private static final int MAX_DESCRIPTION = 1000;

  /** The one shape that stands for all that are past a limit. No attempt has this touch. */
  private static final IntList OTHER = IntList.of(-1);

  private final Patterns patterns;
  private final List<Shape> all = new ArrayList<>();
  private final Map<IntList, Shape> current = new HashMap<>();
  private final IntArrayList touches = new IntArrayList();
  private int indexedGeneralisations;
  private int checkedGeneralisations = -1;
  private int stored;

  private static final class Shape {
    final int id;
    final IntList touches;
    long storedDescription;

    Shape(int id, IntList touches) {
      this.id = id;
      this.touches = touches;
    }
  }

  Shapes(Patterns patterns, List<Name> names) {
    this.patterns = patterns;
    for (Name name : names) {
      IntList defined = new IntArrayList();
      Splitter.on(' ')
          .omitEmptyStrings()
          .split(name.definition())
          .forEach(touch -> defined.add(Integer.parseInt(touch)));
      Shape shape = new Shape(name.id(), defined);
      shape.storedDescription = fingerprint(name.name());
      all.add(shape);
    }
    stored = all.size();
    index();
  }

  static int action(Mutation mutation) {
    return mutation.end().isEmpty() ? FIRST_MUTATION + mutation.type().code() : CLEAR_RANGE;
  }

  /** Adds to the attempt under way. */
  void touch(int action, Pattern pattern) {
    if (touches.size() <= MAX_TOUCHES) {
      insert(touches, action << 16 | pattern.id);
    }
  }

  /** Ends the attempt under way, and returns its shape's id, which is never 0. */
  int finish() {
    IntList key = touches;
    if (indexedGeneralisations != patterns.generalisations()) {
      index();
      key = merged(touches);
    }
    Shape shape = touches.size() > MAX_TOUCHES ? null : current.get(key);
    if (shape == null) {
      boolean room =
          touches.size() <= MAX_TOUCHES && current.size() < MAX_SHAPES && all.size() < MAX_IDS;
      shape = current.computeIfAbsent(room ? new IntArrayList(key) : OTHER, this::add);
    }
    touches.clear();
    return shape.id;
  }

  private Shape add(IntList key) {
    all.add(new Shape(all.size() + 1, key));
    return all.get(all.size() - 1);
  }

  private void index() {
    current.clear();
    all.forEach(shape -> current.putIfAbsent(merged(shape.touches), shape));
    indexedGeneralisations = patterns.generalisations();
  }

  private IntList merged(IntList original) {
    if (original.equals(OTHER)) {
      return OTHER;
    }
    IntList merged = new IntArrayList(original.size());
    original.forEach(touch -> insert(merged, (touch & ~0xffff) | patternOf(touch).current().id));
    return merged;
  }

  private static void insert(IntList sortedSet, int touch) {
    int at = sortedSet.size();
    while (at > 0 && sortedSet.getInt(at - 1) > touch) {
      at--;
    }
    if (at == 0 || sortedSet.getInt(at - 1) != touch) {
      sortedSet.add(at, touch);
    }
  }

  private Pattern patternOf(int touch) {
    return patterns.get(touch & 0xffff);
  }

  /** Gives the shapes that are new or renamed since the last call. */
  void drain(Consumer<Name> names) {
    int from = checkedGeneralisations == patterns.generalisations() ? stored : 0;
    for (Shape shape : all.subList(from, all.size())) {
      String description = describe(shape.touches);
      if (shape.storedDescription != fingerprint(description)) {
        shape.storedDescription = fingerprint(description);
        String definition =
            shape.touches.intStream().mapToObj(Integer::toString).collect(joining(" "));
        names.accept(Name.shape(shape.id, description, definition));
      }
    }
    stored = all.size();
    checkedGeneralisations = patterns.generalisations();
  }

  private String describe(IntList shape) {
    if (shape.isEmpty() || shape.equals(OTHER)) {
      return shape.isEmpty() ? "(no keys)" : "(other)";
    }
    SortedMap<Integer, SortedSet<String>> byAction = new TreeMap<>();
    shape.forEach(
        touch ->
            byAction
                .computeIfAbsent(touch >> 16, action -> new TreeSet<>())
                .add(patternOf(touch).name()));
    String text =
        byAction.entrySet().stream()
            .map(entry -> verb(entry.getKey()) + " " + String.join(", ", entry.getValue()))
            .collect(joining("; "));
    // Readers tell shapes apart by their descriptions.
    return text.length() <= MAX_DESCRIPTION
        ? text
        : "%s... #%016x".formatted(text.substring(0, MAX_DESCRIPTION), fingerprint(text));
  }

  private static String verb(int action) {
    return switch (action) {
      case GET -> "get";
      case GET_RANGE -> "get_range";
      case CLEAR_RANGE -> "clear_range";
      default -> MutationType.of(action - FIRST_MUTATION).label();
    };
  }

  private static long fingerprint(String description) {
    return Hashing.farmHashFingerprint64().hashString(description, UTF_8).asLong();
  }
}
