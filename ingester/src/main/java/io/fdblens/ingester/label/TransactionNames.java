package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.KeySample;
import io.fdblens.ingester.pattern.KeyWalk;
import io.fdblens.ingester.pattern.Node;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names transactions by their debug identifiers, whose ids are taken out as those of keys are. */
final class TransactionNames {
  static final int MAX_NAMES = 2000;
  private static final int RECENT = 256;

  private final NameTracker tracker;
  private final PatternTree tree;
  private final KeyWalk walk;
  private final List<Entry> all = new ArrayList<>();
  private final Int2ObjectMap<Entry> byPattern = new Int2ObjectOpenHashMap<>();
  private final AdmissionFilter turnedAway = new AdmissionFilter();

  /** Many applications use a few fixed identifiers, which need not be parsed each time. */
  private final @Nullable Recent[] recent = new Recent[RECENT];

  private Node root;

  private record Recent(Bytes debugId, int layout, Entry entry) {}

  private static final class Entry extends NamedEntry {
    final Pattern pattern;

    Entry(int id, Pattern pattern) {
      super(id);
      this.pattern = pattern;
    }

    @Override
    StoredName name() {
      return StoredName.of(
          StoredName.TRANSACTION, id, pattern.name(), Integer.toString(pattern.current().id()));
    }

    @Override
    List<Pattern> patterns() {
      return List.of(pattern);
    }
  }

  TransactionNames(NameTracker tracker, PatternTree tree, List<StoredName> stored) {
    this.tracker = tracker;
    this.tree = tree;
    this.walk = new KeyWalk(tree);
    this.root = tree.transactionNames();
    for (StoredName name : stored) {
      Pattern pattern =
          name.canRestore(StoredName.TRANSACTION) ? tracker.pattern(name.body()) : null;
      if (pattern != null) {
        tracker.restored(add(name.id(), pattern), name);
      }
    }
  }

  Collection<? extends NamedEntry> all() {
    return all;
  }

  KeySample sample(Bytes debugId, int attempt) {
    return new KeySample(() -> root, Bytes.EMPTY, debugId, KeySample.Extent.WHOLE_KEY, attempt, 0);
  }

  /** The name's id, or 0 if the identifier is empty. */
  int of(Bytes debugId) {
    if (debugId.isEmpty()) {
      return 0;
    }
    int slot = (int) HashCommon.mix(debugId.head() + debugId.length()) & (RECENT - 1);
    Recent known = recent[slot];
    boolean holds = known != null && known.layout == tree.layout();
    Entry entry =
        known != null && holds && known.debugId.equals(debugId) ? known.entry : find(debugId);
    if (!holds && !entry.pattern.equals(tree.other())) {
      recent[slot] = new Recent(debugId.paddedCopy(), tree.layout(), entry);
    }
    tracker.use(entry);
    return entry.id;
  }

  private Entry find(Bytes debugId) {
    Node node = walk.key(root, debugId, 0, debugId.length(), false);
    Pattern pattern = node == null ? tree.other() : tree.pattern(node);
    Entry entry = byPattern.get(pattern.id());
    if (entry == null) {
      pattern = all.size() < MAX_NAMES || turnedAway.admits(pattern.id()) ? pattern : tree.other();
      entry = byPattern.get(pattern.id());
      entry = entry == null ? add(tracker.newId(), pattern) : entry;
    }
    return entry;
  }

  private Entry add(int id, Pattern pattern) {
    Entry entry = new Entry(id, pattern);
    all.add(entry);
    index(entry);
    return entry;
  }

  private void index(Entry entry) {
    byPattern.merge(
        entry.pattern.current().id(), entry, (one, other) -> one.id < other.id ? one : other);
  }

  /** After the patterns have changed. */
  void reindex() {
    root = tree.transactionNames();
    all.removeIf(entry -> entry.pattern.isForgotten());
    byPattern.clear();
    Arrays.fill(recent, null);
    all.forEach(this::index);
  }

  void evict() {
    int before = all.size();
    tracker.evict(all, MAX_NAMES, all::remove);
    if (all.size() < before) {
      reindex();
    }
  }
}
