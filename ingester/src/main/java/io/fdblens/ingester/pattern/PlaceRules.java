package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions whose values all have the same names after them, as customers have the same
 * tables. Those values are one id in patterns, however busy, and the busy ones are places.
 */
final class PlaceRules {
  private static final int MIN_VALUES = 5;

  /** The first part of a key is more likely a table, so it takes more to show that it is not. */
  private static final int MIN_FIRST_VALUES = 8;

  private static final int MAX_SHARED_NAMES = 64;

  /** A place has at least one in this many of its position's attempts. */
  private static final int SMALLEST_SHARE = 500;

  private final PatternTree tree;
  private final BusyPlaces busyPlaces;
  private final KeyReader reader = new KeyReader();

  PlaceRules(PatternTree tree, BusyPlaces busyPlaces) {
    this.tree = tree;
    this.busyPlaces = busyPlaces;
  }

  /** Returns the samples whose values are not such ids. */
  List<Sample> apply(Node node, List<Sample> family, boolean first) {
    Map<Sample, Token> after = new HashMap<>();
    int tables = 0;
    for (Sample sample : family) {
      Token name = nameAfter(sample);
      if (name != null) {
        after.put(sample, name);
        tables += reader.endsAt(reader.next) ? 0 : 1;
      }
    }
    if (after.isEmpty() || node.is(Fact.TRANSACTION_NAMES)) {
      return family;
    }
    boolean areTables = 2 * tables > after.size();
    List<Value> values = Value.of(family, sample -> sample.name);
    Set<Token> shared = sharedNames(values, after);
    List<Value> alike = values.stream().filter(value -> mostlyHas(value, after, shared)).toList();
    if (!areEnough(alike, shared.size(), areTables, first)) {
      alike = values.stream().filter(value -> fitsKnownId(node, value, after)).toList();
    }

    Map<Node, List<Node>> merged = new LinkedHashMap<>();
    Set<Token> taken = new HashSet<>();
    int attempts = Value.attempts(alike);
    for (Value value : alike) {
      Node id = tree.child(node, idOf(node, value));
      List<Node> children = merged.computeIfAbsent(id, n -> new ArrayList<>());
      Node named = node.child(value.token);
      if (named != null) {
        children.add(named);
      }
      Sample sample = value.samples.get(0);
      if (sample.token.chosen() && id.token.text().isEmpty()) {
        tree.learn(id, Fact.TAKES_WORDS);
      }
      taken.add(value.token);
      if (areTables
          && value.attempts >= Value.RECURS
          && SMALLEST_SHARE * value.attempts >= attempts
          && !sample.inPath()) {
        tree.learn(id, Fact.PLACE);
        busyPlaces.add(sample.ahead(sample.next - sample.at));
      }
    }
    merged.forEach(
        (id, children) -> {
          tree.learn(id, Fact.SAME_STRUCTURE);
          tree.merge(children, id);
        });
    return family.stream().filter(sample -> !taken.contains(sample.name)).toList();
  }

  private static boolean areEnough(
      List<Value> alike, int sharedNames, boolean areTables, boolean first) {
    long words = alike.stream().filter(value -> value.samples.get(0).look == Look.WORD).count();
    if (alike.isEmpty() || 2 * words < alike.size()) {
      return alike.size() >= Value.RECURS && (!first || sharedNames > 1 || !areTables);
    }
    // Customers within tables look the same as tables within customers, but there are more
    // customers.
    boolean outnumber =
        (first ? 1 : 2) * alike.size() >= sharedNames
            || alike.get(0).token.kind() == Kind.DIRECTORY;
    return alike.size() >= (first ? MIN_FIRST_VALUES : MIN_VALUES)
        && outnumber
        && (sharedNames > 1 || !areTables);
  }

  /** The id for the value, which keeps a stem such as customer_ if that is known or recurs. */
  private static Token idOf(Node node, Value value) {
    Token token = value.samples.get(0).token;
    boolean hasStem =
        token.form() == Form.NUMBERED
            && (node.child(token) != null || value.attempts >= Value.RECURS);
    return hasStem ? token : token.bare(Form.ID);
  }

  private static boolean fitsKnownId(Node node, Value value, Map<Sample, Token> after) {
    Node id = node.child(idOf(node, value));
    if (id == null || !id.is(Fact.SAME_STRUCTURE)) {
      return false;
    }
    long known =
        value.samples.stream()
            .map(after::get)
            .filter(name -> name != null && id.child(name) != null)
            .count();
    return 2 * known > value.samples.size();
  }

  private @Nullable Token nameAfter(Sample sample) {
    sample.start(reader);
    if (reader.endsAt(sample.next)) {
      return null;
    }
    reader.read(sample.next, sample.name.kind().inTuple());
    return reader.look == Look.WORD && reader.name().chosen() ? reader.name() : null;
  }

  /** The names that follow many of the values. If there are very many, they are ids themselves. */
  private static Set<Token> sharedNames(List<Value> values, Map<Sample, Token> after) {
    Map<Token, Integer> followers = new HashMap<>();
    int followed = 0;
    for (Value value : values) {
      Set<Token> names = new HashSet<>();
      value.samples.stream()
          .filter(after::containsKey)
          .forEach(sample -> names.add(after.get(sample)));
      names.forEach(name -> followers.merge(name, 1, Integer::sum));
      followed += names.isEmpty() ? 0 : 1;
    }
    int needed = Math.max(Value.RECURS, Math.min((followed + 1) / 2, 16));
    followers.values().removeIf(count -> count < needed);
    return followers.size() > MAX_SHARED_NAMES ? Set.of() : followers.keySet();
  }

  private static boolean mostlyHas(Value value, Map<Sample, Token> after, Set<Token> names) {
    long count =
        value.samples.stream()
            .map(after::get)
            .filter(name -> name != null && names.contains(name))
            .count();
    return 2 * count > value.samples.size();
  }
}
