package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.KeyWalk;
import io.fdblens.ingester.pattern.Node;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.pattern.Sample;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Names transactions by their debug identifiers, whose ids are taken out as those of keys are. */
final class TransactionNames {
  static final int MAX_NAMES = 2000;

  private final NameLog log;
  private final PatternTree tree;
  private final KeyWalk walk;
  private final List<Entry> all = new ArrayList<>();
  private final Int2ObjectMap<Entry> byPattern = new Int2ObjectOpenHashMap<>();
  private final Popularity turnedAway = new Popularity();
  private Node root;

  private static final class Entry extends Named {
    final Pattern pattern;

    Entry(int id, Pattern pattern) {
      super(id);
      this.pattern = pattern;
    }

    @Override
    Name name() {
      return Name.of(
          Name.TRANSACTION, id, pattern.name(), Integer.toString(pattern.current().id()));
    }

    @Override
    List<Pattern> patterns() {
      return List.of(pattern);
    }
  }

  TransactionNames(NameLog log, PatternTree tree, List<Name> stored) {
    this.log = log;
    this.tree = tree;
    this.walk = new KeyWalk(tree);
    this.root = tree.transactionNames();
    for (Name name : stored) {
      Pattern pattern = name.canRestore(Name.TRANSACTION) ? log.pattern(name.body()) : null;
      if (pattern != null) {
        log.restored(add(name.id(), pattern), name);
      }
    }
  }

  Collection<? extends Named> all() {
    return all;
  }

  Sample sample(Bytes debugId, int attempt) {
    return new Sample(() -> root, Bytes.EMPTY, debugId, Sample.Extent.WHOLE_KEY, attempt, 0);
  }

  /** The name's id, or 0 if the identifier is empty. */
  int of(Bytes debugId) {
    if (debugId.isEmpty()) {
      return 0;
    }
    Node node = walk.key(root, debugId, 0, debugId.length(), false);
    Pattern pattern = node == null ? tree.other() : tree.pattern(node);
    Entry entry = byPattern.get(pattern.id());
    if (entry == null) {
      pattern = all.size() < MAX_NAMES || turnedAway.admits(pattern.id()) ? pattern : tree.other();
      entry = byPattern.get(pattern.id());
      entry = entry == null ? add(log.newId(), pattern) : entry;
    }
    log.use(entry);
    return entry.id;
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
    all.forEach(this::index);
  }

  void evict() {
    int before = all.size();
    log.evict(all, MAX_NAMES, all::remove);
    if (all.size() < before) {
      reindex();
    }
  }
}
