package io.fdblens.ingester.pattern;

import static java.util.stream.Collectors.toSet;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which words at a position are names: those that carry traffic, and are not customers. */
final class WordRules {
  /** More values than this that each stand for a single key are ids, not fields or settings. */
  private static final int MAX_SINGLE_KEYS = 32;

  /** Attempts that a position known to hold ids must show before it is given a name again. */
  private static final int EVIDENCE_AGAINST_ID = 100;

  /** Among plain ids, this many rare words are ids that happen to have no digit. */
  private static final int RARE_AMONG_IDS = 3;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();
  private final PlaceRules places;
  private final NumberRules numbers;

  WordRules(PatternTree tree, BusyPlaces busyPlaces) {
    this.tree = tree;
    this.places = new PlaceRules(tree, busyPlaces);
    this.numbers = new NumberRules(tree);
  }

  static boolean hasSettledNames(Node node) {
    return node.children().stream()
        .anyMatch(child -> child.token.chosen() && child.is(Fact.SETTLED));
  }

  void apply(Node node, List<Sample> samples, Position position) {
    Map<Integer, List<Sample>> families = new LinkedHashMap<>();
    for (Sample sample : samples) {
      families.computeIfAbsent(sample.name.family(), f -> new ArrayList<>()).add(sample);
    }
    for (List<Sample> family : families.values()) {
      Token id = family.get(0).name.bare(Form.ID);
      if (node.is(Fact.RECORD_TYPES)) {
        numbers.apply(node, id, family, position);
      } else if (id.kind() == Kind.BINARY) {
        nameWords(node, id, family, position);
      } else {
        List<Sample> others = places.apply(node, family, position == Position.FIRST);
        nameWords(node, id, others, position);
        nameNumbers(node, others, position);
      }
    }
  }

  private void nameNumbers(Node node, List<Sample> family, Position position) {
    Map<Token, List<Sample>> byStem = new LinkedHashMap<>();
    for (Sample sample : family) {
      if (sample.look != Look.WORD) {
        byStem.computeIfAbsent(sample.token, stem -> new ArrayList<>()).add(sample);
      }
    }
    byStem.forEach(
        (stem, numbered) -> {
          // A stem that is one of several names has already told the table.
          boolean named = stem.chosen() && node.children().size() > RARE_AMONG_IDS;
          numbers.apply(node, stem, numbered, named ? Position.IN_TABLE : position);
        });
  }

  private void nameWords(Node node, Token id, List<Sample> family, Position position) {
    if (id.kind() == Kind.ELEMENT) {
      return;
    }
    List<Value> all =
        Value.of(
            family.stream().filter(sample -> sample.token.chosen()).toList(),
            sample -> sample.token);
    List<Sample> plainIds =
        family.stream().filter(sample -> sample.distinct && sample.token.equals(id)).toList();
    if (id.kind() != Kind.BINARY) {
      findStems(node, id, all, plainIds);
    }
    Map<@Nullable Node, List<Value>> byStem = new LinkedHashMap<>();
    all.forEach(
        value ->
            byStem
                .computeIfAbsent(
                    value.token.isId() ? null : stemOf(node, value.token), s -> new ArrayList<>())
                .add(value));
    List<Value> values = byStem.getOrDefault(null, List.of());
    boolean hex = !plainIds.isEmpty() && values.stream().filter(WordRules::isHex).count() > 5;

    List<Value> names = new ArrayList<>(names(node, id, values, position));
    names.removeIf(value -> hex && isHex(value));
    byStem.forEach(
        (stem, ids) ->
            names.addAll(
                stem == null || stem.is(Fact.LAST)
                    ? List.of()
                    : Value.outstanding(ids).stream()
                        .filter(value -> !isSingleKey(value))
                        .toList()));
    Set<Token> kept = names.stream().map(value -> value.token).collect(toSet());

    Set<Token> rare = values.stream().map(value -> value.token).collect(toSet());
    Set<Token> outnumbered =
        Value.tooMany(values) && position != Position.FIRST ? sameLayout(values) : Set.of();
    List<Node> revoked = new ArrayList<>();
    for (Node child : List.copyOf(node.children())) {
      Token token = child.token;
      if (!token.chosen()
          || token.family() != id.family()
          || child.is(Fact.NUMBER)
          || kept.contains(token)) {
        continue;
      }
      Node stem = stemOf(node, token);
      if (child.is(Fact.SETTLED) && !outnumbered.contains(token)) {
        rare.remove(token);
      } else if (stem != null) {
        tree.merge(List.of(child), stem);
      } else {
        rare.add(token);
        revoked.add(child);
      }
    }
    rare.removeAll(kept);
    boolean amongIds =
        position != Position.FIRST
            && id.kind() != Kind.BINARY
            && rare.size() >= RARE_AMONG_IDS
            && plainIds.size() > rare.size();
    Node known = node.child(id);
    boolean holdsIds = known != null && known.is(Fact.TAKES_WORDS);
    if (holdsIds
        || hex
        || amongIds
        || rare.size() > KeyWalk.maxUnsettled(id.kind())
        || (position == Position.IN_TABLE && seldomRecur(values))) {
      Node into = tree.child(node, id);
      tree.learn(into, Fact.TAKES_WORDS);
      tree.merge(revoked, into);
    }
    for (Value name : names) {
      // The text before binary bytes stands in only until their tags are found.
      if (tree.hasRoom() && id.kind() != Kind.BINARY) {
        Node child = tree.child(node, name.token);
        if (name.attempts >= Value.BUSY) {
          tree.learn(child, Fact.SETTLED);
        }
      }
    }
  }

  private void findStems(Node node, Token id, List<Value> words, List<Sample> plainIds) {
    Set<Bytes> texts = new HashSet<>();
    words.stream()
        .filter(value -> value.attempts < Value.RECURS && !value.token.isId())
        .forEach(value -> texts.add(value.token.text()));
    plainIds.stream()
        .map(sample -> sample.name.text())
        .filter(text -> !text.isEmpty() && !KeyReader.isDigit(text.at(0)))
        .forEach(texts::add);
    for (Bytes stem : Stems.of(texts)) {
      if (tree.hasRoom()) {
        tree.child(node, new Token(id.kind(), Form.ID, id.lead(), stem));
      }
    }
  }

  private List<Value> names(Node node, Token id, List<Value> values, Position position) {
    Node known = node.child(id);
    boolean holdsIds = known != null && known.is(Fact.TAKES_WORDS);
    if (holdsIds && Value.attempts(values) < EVIDENCE_AGAINST_ID) {
      return values.stream().filter(value -> node.child(value.token) != null).toList();
    }
    List<Value> busy = Value.carryingTraffic(values, position);
    List<Value> singleKeys = values.stream().filter(WordRules::isSingleKey).toList();
    boolean onlyIds =
        holdsIds
            && !hasSettledNames(node)
            && (singleKeys.size() > MAX_SINGLE_KEYS || busy.size() < Value.RECURS);
    if (position == Position.FIRST || (singleKeys.size() <= MAX_SINGLE_KEYS && !onlyIds)) {
      return busy;
    }
    // One hot key among many is an id. A few keys with most of the traffic are names among strays.
    List<Value> outstanding = Value.outstanding(singleKeys);
    boolean amongStrays =
        !onlyIds
            && outstanding.size() <= MAX_SINGLE_KEYS
            && 4 * Value.attempts(outstanding) >= 3 * Value.attempts(singleKeys);
    return busy.stream()
        .filter(value -> !isSingleKey(value) || (amongStrays && outstanding.contains(value)))
        .toList();
  }

  /** Whether several attempts each brought a word that no other had, and few did otherwise. */
  private static boolean seldomRecur(List<Value> values) {
    List<Value> once = values.subList(Value.seen(values, 2), values.size());
    return 5 * once.size() > 2 * Value.attempts(values)
        && once.stream().mapToInt(value -> value.samples.get(0).attempt).distinct().count()
            >= Value.BUSY
        && once.get(0).token.kind() != Kind.DIRECTORY;
  }

  private static boolean isSingleKey(Value value) {
    return value.keys <= 1 && !value.token.isId() && value.token.kind() != Kind.DIRECTORY;
  }

  /** The values that go on as most others do. */
  private Set<Token> sameLayout(List<Value> values) {
    Map<Integer, Set<Token>> byLayout = new LinkedHashMap<>();
    for (Value value : values) {
      byLayout
          .computeIfAbsent(NumberRules.layout(reader, value.samples.get(0)), l -> new HashSet<>())
          .add(value.token);
    }
    return byLayout.values().stream()
        .filter(same -> 2 * same.size() > values.size())
        .findAny()
        .orElse(Set.of());
  }

  /** Short hex, such as a bucket, reads as words, stems and numbers by turns. */
  private static boolean isHex(Value value) {
    return KeyReader.isHex(value.token.text());
  }

  private static @Nullable Node stemOf(Node node, Token word) {
    int from = word.text().offset();
    return node.longest(
        node.stemLengths, word.family(), word.text().array(), from, from + word.text().length());
  }
}
