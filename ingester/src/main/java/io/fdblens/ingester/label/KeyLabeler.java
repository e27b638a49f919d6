package io.fdblens.ingester.label;

import io.fdblens.core.keys.ReadableKey;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.label.RecordStoreLayout.Section;
import io.fdblens.ingester.label.RecordStores.Store;
import io.fdblens.ingester.pattern.BusyPlaces;
import io.fdblens.ingester.pattern.KeySample;
import io.fdblens.ingester.pattern.KeyWalk;
import io.fdblens.ingester.pattern.Node;
import io.fdblens.ingester.pattern.Pattern;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Labels one key or range: by a template if one matches, else by the Record Layer's layout if it is
 * in a store, else by the learned patterns. Its fields and getters describe the last key only.
 */
final class KeyLabeler {
  private static final List<Token> ALL_KEYS = List.of(Token.title("(all keys)"));
  private static final int MAX_LEARNED_PLACES = 4000;

  final RecordStores stores = new RecordStores();
  final BusyPlaces busyPlaces = new BusyPlaces();

  /** The last key as a template decodes it, such as "inode=2 attributes", or empty. */
  Bytes text = Bytes.EMPTY;

  private final PatternTree tree;
  private final LabelTable labels;
  private final Place.Registry places;
  private final ConfiguredEntries configured;
  private final PrefixScopes scopes;
  private final TemplateMatcher templates;
  private final RecordStoreLayout storeLayout;
  private final KeyWalk walk;
  private final AccessedKey accessed = new AccessedKey();
  private final Map<LearnedPlace, Place> learnedPlaces = new HashMap<>();
  private final Map<Bytes, PrefixTable<PrefixScope>> tenantTables = new HashMap<>();
  private final PrefixTable<PrefixScope> withoutDirectories;
  private PrefixTable<PrefixScope> rootTable;
  private PrefixTable<PrefixScope> table;
  private PrefixScope scope;
  private int firstId;

  private record LearnedPlace(Place within, Bytes start) {}

  KeyLabeler(
      Spec spec,
      PatternTree tree,
      LabelTable labels,
      Place.Registry places,
      ConfiguredEntries configured) {
    this.tree = tree;
    this.labels = labels;
    this.places = places;
    this.configured = configured;
    this.scopes = new PrefixScopes(spec.prefixes(), places);
    this.templates = new TemplateMatcher(spec.patterns());
    this.storeLayout = new RecordStoreLayout(tree);
    this.walk = new KeyWalk(tree);
    this.withoutDirectories = scopes.with(List.of());
    this.rootTable = withoutDirectories;
    this.table = withoutDirectories;
    this.scope = scopes.unknown;
    for (Label label : labels.all()) {
      if (label.place.kind == Place.Kind.STORE) {
        stores.add(label.place.bytes);
      } else if (label.place.kind == Place.Kind.LEARNED) {
        busyPlaces.add(label.place.bytes);
      }
    }
    stores.publish();
  }

  void setDirectories(@Nullable Bytes tenant, Collection<Directory> directories) {
    if (tenant == null) {
      rootTable = scopes.with(directories);
    } else if (directories.isEmpty()) {
      tenantTables.remove(tenant);
    } else {
      tenantTables.put(tenant.copy(), scopes.with(directories));
    }
  }

  /** Sets the tenant of the keys that follow. Each tenant has a directory layer of its own. */
  void enter(@Nullable Bytes tenant) {
    table = tenant == null ? rootTable : tenantTables.getOrDefault(tenant, withoutDirectories);
  }

  /**
   * Labels a range, or with an empty end a key.
   *
   * @param reads whether it is read, not written
   */
  Label label(Bytes begin, Bytes end, boolean reads) {
    locate(begin, end);
    text = Bytes.EMPTY;
    firstId = -1;
    if (scope.configured >= 0) {
      configured.prefixMatched(scope.configured);
    }
    TemplateMatcher.Entry template = templates.match(scope, accessed);
    if (template != null) {
      return byTemplate(template, begin, end);
    }
    if (scope.reserved) {
      return labels.of(scope.place, tree.pattern(tree.node(scope.fixed)));
    }
    if (accessed.isRange && accessed.length == 0) {
      return labels.of(places.named("(all keys)"), tree.pattern(tree.node(ALL_KEYS)));
    }
    Store store = store();
    if (store != null) {
      return inStore(store, reads);
    }
    Node start = scope.start(tree, walk);
    Node node =
        start == null
            ? null
            : walk.key(start, accessed.key, scope.length, accessed.length, accessed.bound);
    if (node == null) {
      return labels.of(
          scope.place.kind == Place.Kind.UNKNOWN ? places.named("(other)") : scope.place,
          tree.other());
    }
    firstId = walk.firstId();
    return labels.of(
        walk.placeTo() > 0 && scope.configured < 0 ? learnedPlace() : scope.place,
        tree.pattern(node));
  }

  /** Sets {@link #text} without labelling the key. */
  void decode(Bytes begin, Bytes end) {
    locate(begin, end);
    TemplateMatcher.Entry template = templates.match(scope, accessed);
    text = template == null ? Bytes.EMPTY : templates.text(template, scope, accessed, begin, end);
  }

  /** Whether the last key is the cluster's own or the directory layer's. */
  boolean isReserved() {
    return scope.reserved;
  }

  boolean isDirectoryMetadata() {
    return scope.reserved && accessed.key.at(0) != 0xff;
  }

  /** Where the last key's first id begins, or -1 if it has none. */
  int firstId() {
    return firstId;
  }

  private void locate(Bytes begin, Bytes end) {
    accessed.set(begin, end);
    PrefixScope found = table.longest(accessed.key);
    if (found != null && found.length > accessed.length) {
      found = table.longest(accessed.key.slice(0, accessed.length));
    }
    scope = found == null ? scopes.unknown : found;
  }

  /** A prefix that the user configured inside a store wins over the store. */
  private @Nullable Store store() {
    Store store = stores.of(accessed.key);
    return store != null
            && store.prefix.length() >= scope.length
            && store.prefix.length() <= accessed.length
        ? store
        : null;
  }

  private Label byTemplate(TemplateMatcher.Entry template, Bytes begin, Bytes end) {
    configured.patternMatched(template.index());
    firstId = templates.firstId(template, accessed.key);
    text = templates.text(template, scope, accessed, begin, end);
    Place place =
        scope.place.kind == Place.Kind.UNKNOWN ? places.named(template.label()) : scope.place;
    return labels.of(place, tree.pattern(tree.node(template.tokens())));
  }

  private Label inStore(Store store, boolean reads) {
    Place place = store.place;
    if (place == null || store.scope != scope) {
      store.scope = scope;
      store.text = textOf(store.prefix);
      place =
          places.of(
              Place.Kind.STORE,
              scope.configured < 0 ? store.text : scope.place.prefix,
              "",
              0,
              store.prefix);
      store.place = place;
    }
    Section section = storeLayout.of(scope, accessed, store.prefix.length(), reads);
    int from = store.prefix.length() + section.length();
    Node node = section.node();
    if (section.records()) {
      Node typed =
          walk.key(
              node,
              accessed.key,
              from,
              RecordStoreLayout.primaryKeyEnd(accessed, from),
              accessed.bound);
      firstId = walk.firstId();
      boolean single = !accessed.isRange || (firstId >= 0 && accessed.allWithin);
      node = tree.records(typed == null ? node : typed, single);
    } else if (section.length() > 0 && from < accessed.length) {
      firstId = from;
    }
    Pattern pattern = tree.pattern(node);
    Label label = labels.find(place, pattern);
    return label != null
        ? label
        : labels.create(
            place,
            pattern,
            section.length() == 0 ? store.text : store.text + " " + section.title(),
            from);
  }

  private Place learnedPlace() {
    Bytes part = accessed.key.slice(walk.placeFrom(), walk.placeTo());
    if (!busyPlaces.contains(part)) {
      return scope.place;
    }
    Bytes start = accessed.key.slice(0, walk.placeTo());
    Place place = learnedPlaces.get(new LearnedPlace(scope.place, start));
    if (place == null) {
      if (learnedPlaces.size() >= MAX_LEARNED_PLACES) {
        learnedPlaces.clear();
      }
      place =
          places.of(
              Place.Kind.LEARNED,
              textOf(start),
              scope.place.directory,
              scope.place.directoryLength,
              part);
      learnedPlaces.put(new LearnedPlace(scope.place, start.copy()), place);
    }
    return place;
  }

  /** The start of a key in the last scope. */
  private String textOf(Bytes start) {
    Place within = scope.place;
    return ReadableKey.of(within.directory, start.from(within.directoryLength).toArray());
  }

  /** What the learner should see of a key or range, or null if its pattern is not learned. */
  @Nullable KeySample sample(Bytes begin, Bytes end, int attempt, int tenant) {
    locate(begin, end);
    if (scope.reserved || templates.match(scope, accessed) != null) {
      return null;
    }
    Store store = store();
    List<Token> fixed = scope.fixed;
    if (store == null) {
      Bytes rest = accessed.key.slice(scope.length, accessed.length);
      return new KeySample(
          () -> tree.node(fixed),
          scope.learnedPath(),
          rest,
          accessed.extent(),
          attempt,
          scope.directory.isEmpty() ? tenant : 0);
    }
    Section section = storeLayout.of(scope, accessed, store.prefix.length(), true);
    if (!section.records()) {
      return null;
    }
    int from = store.prefix.length() + section.length();
    Bytes primaryKey = accessed.key.slice(from, RecordStoreLayout.primaryKeyEnd(accessed, from));
    List<Token> path = section.path();
    return new KeySample(
        () -> tree.recordTypes(path), Bytes.EMPTY, primaryKey, accessed.extent(), attempt, 0);
  }
}
