package io.fdblens.ingester.label;

import com.google.common.base.Splitter;
import io.fdblens.ingester.label.Shape.Touch;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.pattern.PatternTree;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives attempts their shapes, which do not depend on order, repetition or outcome. A transaction
 * that writes any few of a row's fields would get a shape for each combination, so such shapes are
 * joined: set /profile/?/*.
 */
final class ShapeTable {
  static final int MAX_SHAPES = 4000;
  static final int MAX_TOUCHES = 64;

  /** Past this many shapes that differ only in their fields, all of them become one. */
  private static final int MAX_FIELD_VARIANTS = 8;

  /** Past this many that differ only in which sibling tables they touch, a new one must be busy. */
  private static final int MAX_TABLE_VARIANTS = 32;

  private static final int MAX_TRACKED_TOUCHES = 4096;

  private final NameTracker tracker;
  private final PatternTree tree;
  private final Set<Shape> all = new LinkedHashSet<>();
  private final Map<LongList, Shape> byTouches = new HashMap<>();
  private final Map<LongList, List<Shape>> fieldVariants = new HashMap<>();
  private final Map<LongList, Integer> tableVariants = new HashMap<>();
  private final AdmissionFilter turnedAway = new AdmissionFilter();
  private @Nullable Shape other;
  private boolean joined;

  /** The attempt under way: the codes of its touches in order, and their patterns. */
  private final LongArrayList codes = new LongArrayList();

  private final List<Pattern> touched = new ArrayList<>();

  ShapeTable(NameTracker tracker, PatternTree tree, List<StoredName> stored) {
    this.tracker = tracker;
    this.tree = tree;
    for (StoredName name : stored) {
      if (name.canRestore(StoredName.SHAPE)) {
        restore(name);
      }
    }
  }

  private void restore(StoredName name) {
    boolean isOther = name.body().equals(Shape.OTHER);
    List<Touch> touches = new ArrayList<>();
    for (String touch : Splitter.on(' ').omitEmptyStrings().split(isOther ? "" : name.body())) {
      int colon = touch.indexOf(':');
      Pattern pattern = tracker.pattern(touch.substring(colon + 1));
      if (pattern == null) {
        return;
      }
      touches.add(new Touch(Integer.parseInt(touch, 0, colon, 10), pattern));
    }
    Shape shape = new Shape(name.id(), touches, isOther);
    tracker.restored(shape, name);
    if (isOther) {
      other = shape;
    } else {
      all.add(shape);
    }
  }

  Collection<Shape> all() {
    return all;
  }

  /** Adds to the attempt under way. */
  void touch(int action, Pattern pattern) {
    long code = Touch.code(action, pattern);
    int at = codes.size();
    while (at > 0 && codes.getLong(at - 1) > code) {
      at--;
    }
    if ((at == 0 || codes.getLong(at - 1) != code) && codes.size() < MAX_TRACKED_TOUCHES) {
      codes.add(at, code);
      touched.add(at, pattern);
    }
  }

  /** Ends the attempt under way, and returns its shape's id, which is never 0. */
  int finish() {
    Shape shape = byTouches.get(codes);
    if (shape == null) {
      List<Touch> touches = new ArrayList<>();
      for (int i = 0; i < codes.size(); i++) {
        touches.add(new Touch((int) (codes.getLong(i) >> 32), touched.get(i)));
      }
      shape = newShape(touches);
    }
    codes.clear();
    touched.clear();
    tracker.use(shape);
    return shape.id;
  }

  private Shape newShape(List<Touch> touches) {
    List<Touch> anyField = withAnyField(touches);
    LongList fields = key(anyField);
    Shape shape = byTouches.get(fields);
    if (shape != null) {
      return shape;
    }
    List<Shape> variants = fieldVariants.getOrDefault(fields, List.of());
    if (variants.size() >= MAX_FIELD_VARIANTS) {
      variants.forEach(variant -> variant.touches = anyField);
      reindex();
      joined = true;
      return variants.get(0);
    }
    List<Touch> anyTable = withAnyTable(anyField);
    LongList tables = key(anyTable);
    boolean room =
        all.size() < MAX_SHAPES && tableVariants.getOrDefault(tables, 0) < MAX_TABLE_VARIANTS;
    List<Touch> exact = touches.size() <= MAX_TOUCHES ? touches : anyField;
    if (exact.size() <= MAX_TOUCHES && (room || turnedAway.admits(codes.hashCode()))) {
      return add(exact);
    }
    shape = byTouches.get(tables);
    if (shape != null) {
      return shape;
    }
    if (tables.size() <= MAX_TOUCHES
        && (all.size() < MAX_SHAPES || turnedAway.admits(tables.hashCode()))) {
      return add(anyTable);
    }
    other = other == null ? new Shape(tracker.newId(), List.of(), true) : other;
    return other;
  }

  private List<Touch> withAnyField(List<Touch> touches) {
    return touches.stream()
        .map(touch -> touch.pattern().isField() ? anyName(touch) : touch)
        .distinct()
        .toList();
  }

  /** Joins the touches of one action on patterns that differ only from their last name on. */
  private List<Touch> withAnyTable(List<Touch> touches) {
    Long2IntOpenHashMap siblings = new Long2IntOpenHashMap();
    touches.forEach(touch -> siblings.addTo(anyName(touch).code(), 1));
    return touches.stream()
        .map(touch -> siblings.get(anyName(touch).code()) > 1 ? anyName(touch) : touch)
        .distinct()
        .toList();
  }

  private Touch anyName(Touch touch) {
    return new Touch(touch.action(), tree.anyName(touch.pattern()));
  }

  private static LongList key(List<Touch> touches) {
    return LongArrayList.wrap(
        touches.stream().mapToLong(Touch::code).sorted().distinct().toArray());
  }

  private Shape add(List<Touch> touches) {
    Shape shape = new Shape(tracker.newId(), touches, false);
    all.add(shape);
    index(shape);
    return shape;
  }

  private void index(Shape shape) {
    LongList key = key(shape.touches);
    if (byTouches.putIfAbsent(key, shape) == null) {
      List<Touch> anyField = withAnyField(shape.touches);
      LongList fields = key(anyField);
      if (!fields.equals(key)) {
        fieldVariants.computeIfAbsent(fields, k -> new ArrayList<>()).add(shape);
      }
      LongList tables = key(withAnyTable(anyField));
      if (!tables.equals(fields)) {
        tableVariants.merge(tables, 1, Integer::sum);
      }
    }
  }

  /**
   * After patterns have changed. Of shapes that are now the same, the oldest takes new attempts.
   */
  void reindex() {
    all.removeIf(shape -> shape.touches.stream().anyMatch(touch -> touch.pattern().isForgotten()));
    byTouches.clear();
    fieldVariants.clear();
    tableVariants.clear();
    all.stream().sorted(Comparator.comparingInt(shape -> shape.id)).forEach(this::index);
  }

  /** Whether shapes were joined, and so renamed, since the last call. */
  boolean takeJoined() {
    boolean any = joined;
    joined = false;
    return any;
  }

  void evict() {
    int before = all.size();
    tracker.evict(all, MAX_SHAPES, all::remove);
    if (all.size() < before) {
      reindex();
    }
  }
}
