package io.fdblens.ingester.pattern;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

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

/** Decides which words at a position are names: those that carry traffic, and are not rows. */
final class WordRules {
  /** More values than this that each stand for a single key are ids, not settings. */
  private static final int MAX_SINGLE_KEYS = 32;

  /** More words than this that end the keys of one table are ids, not fields. */
  private static final int MAX_FIELDS = 32;

  /** Attempts that a position known to hold ids must show before it is given a name again. */
  private static final int EVIDENCE_AGAINST_ID = 100;

  /** Among plain ids, this many rare words are ids that happen to have no digit. */
  private static final int RARE_AMONG_IDS = 3;

  private static final int MAX_HEX_NAMES = 5;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();

  WordRules(PatternTree tree) {
    this.tree = tree;
  }

  /**
   * Names the busy words, and once the others are many, makes them an id.
   *
   * @param id the token that takes whatever in the family is no name
   * @param evidence how many samples the position has, with those that are known to be ids
   */
  void apply(Node node, Token id, List<Sample> family, int evidence, Position position) {
    List<Value> all =
        Value.of(
            family.stream().filter(sample -> sample.token.chosen()).toList(),
            sample -> sample.token);
    List<Sample> plainIds =
        family.stream().filter(sample -> sample.distinct && sample.token.equals(id)).toList();
    boolean binary = id.kind() == Kind.BINARY;
    if (!binary) {
      findStems(node, id, all, plainIds);
    }
    List<Value> words = new ArrayList<>();
    Map<Node, List<Value>> byStem = new LinkedHashMap<>();
    for (Value value : all) {
      Node stem = value.token.isId() ? null : node.stemOf(value.token);
      (stem == null ? words : byStem.computeIfAbsent(stem, s -> new ArrayList<>())).add(value);
    }
    // Short hex, such as a bucket, reads as words, stems and numbers by turns.
    boolean hex =
        !plainIds.isEmpty() && words.stream().filter(WordRules::isHex).count() > MAX_HEX_NAMES;

    List<Value> names = new ArrayList<>(names(node, id, words, evidence, position));
    names.removeIf(value -> hex && isHex(value));
    byStem.forEach((stem, ids) -> names.addAll(tablesAmong(stem, ids)));
    Set<Token> knownIds = new HashSet<>(outnumbered(words, position));
    List<Value> hot =
        position == Position.FIRST || binary ? List.of() : HotIds.among(words, reader);
    names.removeAll(hot);
    knownIds.addAll(Value.tokens(hot));

    Set<Token> kept = new HashSet<>(Value.tokens(names));
    List<Node> unproven = unprovenNames(node, id, kept, knownIds);
    Set<Token> rare = new HashSet<>(Value.tokens(words));
    rare.removeIf(word -> kept.contains(word) || node.child(word) != null);
    unproven.forEach(child -> rare.add(child.token));
    boolean amongIds =
        position != Position.FIRST
            && !binary
            && rare.size() >= RARE_AMONG_IDS
            && plainIds.size() > rare.size();
    if (node.takesWords(id)
        || hex
        || !hot.isEmpty()
        || amongIds
        || rare.size() > KeyWalk.maxUnsettled(id.kind())
        || (position == Position.IN_TABLE && seldomRecur(words))) {
      Node into = tree.child(node, id);
      tree.learn(into, Fact.TAKES_WORDS);
      tree.merge(unproven, into);
      tree.merge(numbersWithoutStem(node, id), into);
    }
    // The text before binary bytes stands in only until their tags are found.
    for (Value name : binary ? List.<Value>of() : names) {
      if (tree.hasRoom()) {
        Node child = tree.child(node, name.token);
        if (name.attempts >= Value.BUSY) {
          tree.learn(child, Fact.SETTLED);
        }
      }
    }
  }

  /** The names such as bob42 whose stem, bob, has turned out to be part of an id. */
  private List<Node> numbersWithoutStem(Node node, Token id) {
    return node.children().stream()
        .filter(child -> child.is(Fact.NUMBER) && child.token.family() == id.family())
        .filter(
            child -> {
              Token stem = reader.idOf(child.token);
              return stem.chosen() && node.child(stem) == null;
            })
        .toList();
  }

  private void findStems(Node node, Token id, List<Value> words, List<Sample> plainIds) {
    Set<Bytes> texts = new HashSet<>();
    words.stream()
        .filter(value -> !value.recurs() && !value.token.isId())
        .forEach(value -> texts.add(value.token.text()));
    plainIds.forEach(sample -> texts.add(sample.name.text()));
    List<Bytes> stems = new ArrayList<>(Stems.of(texts));
    for (Value numbered : words.subList(0, Value.seen(words, Value.BUSY))) {
      if (numbered.token.isId() && alsoStartsRareWords(numbered, words)) {
        stems.add(numbered.token.text());
      }
    }
    for (Bytes stem : stems) {
      if (tree.hasRoom()) {
        tree.child(node, new Token(id.kind(), Form.ID, id.lead(), stem));
      }
    }
  }

  /** Some of the random ids after a stem such as cus_ happen to have no digit. */
  private static boolean alsoStartsRareWords(Value numbered, List<Value> words) {
    List<Value> same =
        words.stream()
            .filter(
                word -> !word.token.isId() && word.token.text().startsWith(numbered.token.text()))
            .toList();
    Bytes stem = numbered.token.text();
    return !Character.isLetter(stem.at(stem.length() - 1))
        && same.size() >= RARE_AMONG_IDS
        && same.size() < numbered.keys
        && same.stream().noneMatch(Value::recurs);
  }

  /** A table may happen to start with a stem, as /sessions does with that of /sessionXyz. */
  private static List<Value> tablesAmong(Node stem, List<Value> ids) {
    return stem.is(Fact.LAST)
        ? List.of()
        : Value.outstanding(ids).stream().filter(value -> !isSingleKey(value)).toList();
  }

  private List<Value> names(
      Node node, Token id, List<Value> words, int evidence, Position position) {
    boolean holdsIds = node.takesWords(id);
    if (holdsIds && evidence < EVIDENCE_AGAINST_ID) {
      return words.stream().filter(value -> node.child(value.token) != null).toList();
    }
    List<Value> busy = Value.carryingTraffic(words, position);
    List<Value> rows = words.stream().filter(WordRules::isSingleKey).toList();
    if (position == Position.IN_TABLE && id.kind() != Kind.DIRECTORY) {
      List<Value> last = words.stream().filter(value -> !value.isFollowed(reader)).toList();
      rows = last.size() > MAX_FIELDS ? last : rows;
    }
    boolean many = rows.size() > MAX_SINGLE_KEYS;
    boolean onlyIds =
        holdsIds
            && position != Position.FIRST
            && !node.hasSettledNames()
            && (many || busy.size() < Value.RECURS);
    if (!many && !onlyIds) {
      return busy;
    }
    // One hot key among many is an id. A few keys with most of the traffic are names among strays.
    List<Value> outstanding = Value.outstanding(rows);
    boolean amongStrays =
        !onlyIds
            && outstanding.size() <= MAX_SINGLE_KEYS
            && (position == Position.FIRST
                || 4 * Value.attempts(outstanding) >= 3 * Value.attempts(rows));
    Set<Value> ids = new HashSet<>(rows);
    if (amongStrays) {
      outstanding.forEach(ids::remove);
    }
    return busy.stream().filter(value -> !ids.contains(value)).toList();
  }

  /**
   * The names in the tree that neither this round nor an earlier one has shown to carry traffic.
   * Those that start with a stem are merged into it instead.
   */
  private List<Node> unprovenNames(Node node, Token id, Set<Token> kept, Set<Token> outnumbered) {
    List<Node> unproven = new ArrayList<>();
    for (Node child : List.copyOf(node.children())) {
      Token token = child.token;
      boolean isWord = token.chosen() && token.family() == id.family() && !child.is(Fact.NUMBER);
      boolean proven =
          kept.contains(token) || (child.is(Fact.SETTLED) && !outnumbered.contains(token));
      if (isWord && !proven) {
        Node stem = node.stemOf(token);
        if (stem == null) {
          unproven.add(child);
        } else {
          tree.merge(List.of(child), stem);
        }
      }
    }
    return unproven;
  }

  /**
   * Where too many words recur to be names, those that go on as most others do. They lose even a
   * settled name, which they got by being the first or the busiest of their kind.
   */
  private Set<Token> outnumbered(List<Value> words, Position position) {
    if (position == Position.FIRST || !Value.tooMany(words)) {
      return Set.of();
    }
    return words.stream()
        .collect(groupingBy(value -> value.samples.get(0).layout(reader), toList()))
        .values()
        .stream()
        .filter(same -> 2 * same.size() > words.size())
        .findAny()
        .<Set<Token>>map(same -> new HashSet<>(Value.tokens(same)))
        .orElse(Set.of());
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

  private static boolean isHex(Value value) {
    return KeyReader.isHex(value.token.text());
  }
}
