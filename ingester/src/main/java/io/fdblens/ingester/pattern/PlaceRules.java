package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the ids that are busy enough to pass for names, by the structure that follows them. In
 * /acme/users/17 and /globex/users/4 the same tables follow each value, so acme and globex become
 * one id: /?/users/?. The busy values are also kept as places, to be ranked as prefixes.
 */
final class PlaceRules {
  /** How many values must share their structure: the fewest, if English words hint at an id. */
  private static final int MIN_IF_SUGGESTED = 3;

  private static final int MIN_VALUES = 5;

  /** The first part of a key is more likely a table, so it takes more to show that it is not. */
  private static final int MIN_FIRST_VALUES = 8;

  /**
   * How many it takes if they share only the types of the parts that follow. That shows less than
   * shared names do, since tables are often keyed alike.
   */
  private static final int MIN_WITH_SAME_LAYOUT = 12;

  /**
   * More words than this that go on alike are ids, unless they are all of an application's tables.
   */
  static final int MAX_TABLES_IN_GROUP = 64;

  private static final int MAX_NUMBERED_TABLES = 32;

  /** A place has at least one in this many of its position's attempts. */
  private static final int SMALLEST_SHARE = 500;

  private final PatternTree tree;
  private final BusyPlaces busyPlaces;
  private final KeyReader reader = new KeyReader();

  PlaceRules(PatternTree tree, BusyPlaces busyPlaces) {
    this.tree = tree;
    this.busyPlaces = busyPlaces;
  }

  /** Merges such values into an id, and returns the samples that have other values. */
  List<KeySample> apply(Node node, List<KeySample> family, KeyLevel level) {
    if (node.is(Fact.TRANSACTION_NAMES)) {
      return family;
    }
    List<PartValue> values = PartValue.of(family, sample -> sample.name);
    NextWords nextWords = new NextWords(values, reader);
    List<PartValue> alike = values.stream().filter(nextWords::areShared).toList();
    if (showAnId(node, alike, nextWords, level)) {
      for (Node id : merge(node, alike, nextWords.areTables())) {
        nextWords.shared().forEach(name -> tree.learn(tree.child(id, name), Fact.SHARED));
        if (nextWords.areTables()) {
          tree.learn(id, Fact.HOLDS_TABLES);
        }
      }
    } else if (areNumberedOwners(values, family) && numberedTablesFollow(values)) {
      alike = values;
      merge(node, alike, true).forEach(id -> tree.learn(id, Fact.HOLDS_TABLES));
    } else {
      alike = withSameLayout(node, values, family, level);
      merge(node, alike, true).forEach(id -> tree.learn(id, Fact.SAME_LAYOUT));
      if (alike.isEmpty()) {
        alike = values.stream().filter(value -> fitsKnownId(node, value, nextWords)).toList();
        merge(node, alike, nextWords.areTables() || nextWords.shared().isEmpty());
      }
    }
    Set<Token> taken = new HashSet<>(PartValue.tokens(alike));
    return family.stream().filter(sample -> !taken.contains(sample.name)).toList();
  }

  /** Whether so many values with the same names after them must be ids. */
  private static boolean showAnId(
      Node node, List<PartValue> alike, NextWords nextWords, KeyLevel level) {
    if (alike.size() < MIN_IF_SUGGESTED) {
      return false;
    }
    boolean first = level == KeyLevel.FIRST;
    int shared = nextWords.shared().size();
    // One name with more after it, as in /orders/id/17 and /users/id/17, says little.
    boolean telling = shared > 1 || !nextWords.areTables();
    if (2 * alike.stream().filter(PartValue::isWord).count() < alike.size()) {
      return telling || !first;
    }
    if (EnglishHints.areTables(PartValue.tokens(alike))) {
      return false;
    }
    if (EnglishHints.isOwner(node.token)
        || (shared > 1 && nextWords.areTables() && namesEntities(nextWords.shared()))) {
      return true;
    }
    // Customers within tables look like tables within customers, but there are more customers.
    boolean outnumber =
        (first ? 1 : 2) * alike.size() >= shared || alike.get(0).token.kind() == Kind.DIRECTORY;
    return alike.size() >= (first ? MIN_FIRST_VALUES : MIN_VALUES) && outnumber && telling;
  }

  /**
   * Whether the values could be customers with numbered tables, as in (1001, 4, ...): several busy
   * ids, or many small numbers that do not decide how their keys go on.
   */
  private boolean areNumberedOwners(List<PartValue> values, List<KeySample> family) {
    if (family.stream().allMatch(sample -> sample.look == Look.ID)) {
      return PartValue.seen(values, PartValue.BUSY) > 1;
    }
    return family.stream().noneMatch(sample -> sample.look == Look.WORD)
        && PartValue.seen(values, PartValue.RECURS) >= MIN_WITH_SAME_LAYOUT
        && !PartValue.decideLayout(values, sample -> sample.layout(reader));
  }

  private static boolean namesEntities(Set<Token> names) {
    return 2 * names.stream().filter(EnglishHints::precedesIds).count() > names.size();
  }

  /**
   * The words within a table that are too many for names and all go on in one way, as the cities do
   * in ("by_city", "oslo", 17).
   */
  private List<PartValue> withSameLayout(
      Node node, List<PartValue> values, List<KeySample> family, KeyLevel level) {
    List<PartValue> followed =
        values.stream()
            .filter(value -> value.samples.get(0).token.chosen() && value.isFollowed(reader))
            .toList();
    List<PartValue> recurring =
        followed.stream().filter(PartValue::isWord).filter(PartValue::recurs).toList();
    boolean likely =
        !node.token.isId()
            && areTooManyForTables(node, recurring, level)
            && !EnglishHints.areTables(PartValue.tokens(recurring))
            && !PartValue.decideLayout(recurring, sample -> sample.layout(reader))
            && !NextWords.differ(recurring, reader)
            && !usedTogether(family);
    return likely ? followed.stream().filter(PartValue::isWord).toList() : List.of();
  }

  private boolean areTooManyForTables(Node node, List<PartValue> words, KeyLevel level) {
    if (EnglishHints.isOwner(node.token)) {
      return words.size() >= MIN_VALUES;
    }
    boolean inTable = level == KeyLevel.IN_TABLE;
    return words.size() >= MIN_WITH_SAME_LAYOUT
        && ((inTable && EnglishHints.precedesIds(node.token))
            || (words.size() > MAX_TABLES_IN_GROUP && (inTable || hasSiblingNames(node)))
            || numberedTablesFollow(words));
  }

  private static boolean hasSiblingNames(Node node) {
    return node.parent != null
        && node.token.kind() != Kind.SCOPE
        && node.parent.children().stream()
                .filter(
                    child -> child.is(Fact.SETTLED) && child.token.family() == node.token.family())
                .count()
            > 1;
  }

  /** Whether a few small numbers come next, each with its own layout. */
  private boolean numberedTablesFollow(List<PartValue> values) {
    List<KeySample> samples = values.stream().flatMap(value -> value.samples.stream()).toList();
    List<KeySample> next =
        samples.stream()
            .flatMap(sample -> sample.following(reader).stream())
            .filter(sample -> sample.look == Look.NUMBER)
            .toList();
    List<PartValue> numbers = PartValue.of(next, sample -> sample.name);
    return 10 * next.size() >= 9 * samples.size()
        && numbers.size() <= MAX_NUMBERED_TABLES
        && PartValue.decideLayout(numbers, sample -> sample.layout(reader));
  }

  /**
   * Whether attempts often use several of the values. They do so with tables, and seldom with
   * customers.
   */
  private static boolean usedTogether(List<KeySample> samples) {
    int pairs = 0;
    int mixed = 0;
    for (int i = 1; i < samples.size(); i++) {
      if (samples.get(i).attempt == samples.get(i - 1).attempt) {
        pairs++;
        mixed += samples.get(i).name.equals(samples.get(i - 1).name) ? 0 : 1;
      }
    }
    return mixed >= PartValue.BUSY && 5 * mixed > pairs;
  }

  /**
   * Whether a value fits an id that an earlier round found. So acme stays an id while it is the
   * only active customer.
   */
  private boolean fitsKnownId(Node node, PartValue value, NextWords nextWords) {
    Node id = node.child(idOf(node, value));
    if (id == null) {
      return false;
    }
    if (id.is(Fact.SAME_LAYOUT)) {
      return value.isWord() && value.isFollowed(reader);
    }
    return nextWords.mostly(
        value,
        name -> {
          Node child = id.child(name);
          return child != null && child.is(Fact.SHARED);
        });
  }

  /** Makes ids of the values, and returns the nodes of those ids. */
  private Set<Node> merge(Node node, List<PartValue> values, boolean arePlaces) {
    Map<Node, List<Node>> merged = new LinkedHashMap<>();
    int attempts = PartValue.attempts(values);
    for (PartValue value : values) {
      Node id = tree.child(node, idOf(node, value));
      List<Node> names = merged.computeIfAbsent(id, n -> new ArrayList<>());
      Node named = node.child(value.token);
      if (named != null) {
        names.add(named);
      }
      KeySample sample = value.samples.get(0);
      if (sample.token.chosen() && id.token.text().isEmpty()) {
        tree.learn(id, Fact.TAKES_WORDS);
      }
      boolean busy = value.recurs() && SMALLEST_SHARE * value.attempts >= attempts;
      if (arePlaces && busy && !sample.inPath() && value.isFollowed(reader)) {
        tree.learn(id, Fact.PLACE);
        busyPlaces.add(sample.ahead(sample.next - sample.at));
      }
    }
    merged.forEach((id, names) -> tree.merge(names, id));
    return merged.keySet();
  }

  /** The id for the value, which keeps a stem such as customer_ if that is known or recurs. */
  private static Token idOf(Node node, PartValue value) {
    Token token = value.samples.get(0).token;
    Node bare = node.child(token.bare(Form.ID));
    boolean amongWords = bare != null && bare.is(Fact.TAKES_WORDS);
    boolean hasStem =
        token.form() == Form.NUMBERED
            && (node.child(token) != null || (value.recurs() && !amongWords));
    return hasStem ? token : token.bare(Form.ID);
  }
}
