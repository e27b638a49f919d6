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

/**
 * Decides which words at a position are names. "users" in /users/17 is one, because it carries
 * traffic. alice in /users/alice is not, because she is one of many words that each carry little,
 * or each stand for a single key.
 */
final class WordRules {
  /** More values than this that each stand for a single key are ids, not settings. */
  private static final int MAX_SINGLE_KEYS = 32;

  /** More words than this that end the keys of one table are ids, not fields. */
  private static final int MAX_FIELDS = 32;

  /** A position that is known to hold ids gets a new name only on this many samples or more. */
  private static final int EVIDENCE_AGAINST_ID = 100;

  /**
   * Beside values that look like ids, this many rare words are taken for ids that happen to have no
   * digit.
   */
  private static final int RARE_AMONG_IDS = 3;

  private static final int MAX_HEX_NAMES = 5;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();

  WordRules(PatternTree tree) {
    this.tree = tree;
  }

  /**
   * Makes names of the busy words. If the others are many, it merges them into one id.
   *
   * @param id the token for whatever in this family is not a name
   * @param evidence how many samples the position has, counting those that are already known to be
   *     ids
   */
  void apply(Node node, Token id, List<KeySample> family, int evidence, KeyLevel level) {
    List<PartValue> all =
        PartValue.of(
            family.stream().filter(sample -> sample.token.chosen()).toList(),
            sample -> sample.token);
    List<KeySample> plainIds =
        family.stream().filter(sample -> sample.distinct && sample.token.equals(id)).toList();
    boolean binary = id.kind() == Kind.BINARY;
    if (!binary) {
      findStems(node, id, all, plainIds);
    }
    List<PartValue> words = new ArrayList<>();
    Map<Node, List<PartValue>> byStem = new LinkedHashMap<>();
    for (PartValue value : all) {
      Node stem = value.token.isId() ? null : node.stemOf(value.token);
      (stem == null ? words : byStem.computeIfAbsent(stem, s -> new ArrayList<>())).add(value);
    }
    // Short hex ids, as in /cache/3f, look like a word (ff), a stem (a1) or a number (17) by
    // chance.
    boolean hex =
        !plainIds.isEmpty() && words.stream().filter(WordRules::isHex).count() > MAX_HEX_NAMES;

    List<PartValue> names = new ArrayList<>(names(node, id, words, evidence, level));
    names.removeIf(value -> hex && isHex(value));
    byStem.forEach((stem, ids) -> names.addAll(tablesAmong(stem, ids)));
    Set<Token> knownIds = new HashSet<>(outnumbered(words, level));
    List<PartValue> hot =
        binary || !mayHaveHotIds(node, level) ? List.of() : HotIds.among(words, reader);
    names.removeAll(hot);
    knownIds.addAll(PartValue.tokens(hot));

    Set<Token> kept = new HashSet<>(PartValue.tokens(names));
    List<Node> unproven = unprovenNames(node, id, kept, knownIds);
    Set<Token> rare = new HashSet<>(PartValue.tokens(words));
    rare.removeIf(word -> kept.contains(word) || node.child(word) != null);
    unproven.forEach(child -> rare.add(child.token));
    boolean amongIds =
        level != KeyLevel.FIRST
            && !binary
            && rare.size() >= RARE_AMONG_IDS
            && plainIds.size() > rare.size();
    if (node.takesWords(id)
        || hex
        || !hot.isEmpty()
        || amongIds
        || rare.size() > KeyWalk.maxUnsettled(id.kind())
        || (level == KeyLevel.IN_TABLE && seldomRecur(words))) {
      Node into = tree.child(node, id);
      tree.learn(into, Fact.TAKES_WORDS);
      tree.merge(unproven, into);
      tree.merge(numbersWithoutStem(node, id), into);
    }
    // Text before binary bytes is never settled, since the tags that BinaryRules finds will replace
    // it.
    for (PartValue name : binary ? List.<PartValue>of() : names) {
      if (tree.hasRoom()) {
        Node child = tree.child(node, name.token);
        if (name.attempts >= PartValue.BUSY) {
          tree.learn(child, Fact.SETTLED);
        }
      }
    }
  }

  /** At the start of a key, or in a transaction's name, a busy word among rare ones is a name. */
  private static boolean mayHaveHotIds(Node node, KeyLevel level) {
    return level != KeyLevel.FIRST && !node.path().get(0).is(Fact.TRANSACTION_NAMES);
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

  private void findStems(Node node, Token id, List<PartValue> words, List<KeySample> plainIds) {
    Set<Bytes> texts = new HashSet<>();
    words.stream()
        .filter(value -> !value.recurs() && !value.token.isId())
        .forEach(value -> texts.add(value.token.text()));
    plainIds.forEach(sample -> texts.add(sample.name.text()));
    List<Bytes> stems = new ArrayList<>(StemSearch.of(texts));
    for (PartValue numbered : words.subList(0, PartValue.seen(words, PartValue.BUSY))) {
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
  private static boolean alsoStartsRareWords(PartValue numbered, List<PartValue> words) {
    List<PartValue> same =
        words.stream()
            .filter(
                word -> !word.token.isId() && word.token.text().startsWith(numbered.token.text()))
            .toList();
    Bytes stem = numbered.token.text();
    return !Character.isLetter(stem.at(stem.length() - 1))
        && same.size() >= RARE_AMONG_IDS
        && same.size() < numbered.keys
        && same.stream().noneMatch(PartValue::recurs);
  }

  /**
   * The tables among the words that start with a stem. /sessions/17 is one, although /sessionXyz
   * has the stem "session".
   */
  private static List<PartValue> tablesAmong(Node stem, List<PartValue> ids) {
    return stem.is(Fact.LAST)
        ? List.of()
        : PartValue.outstanding(ids).stream().filter(value -> !isSingleKey(value)).toList();
  }

  /** The words that carry traffic, less those that are rows of a table. */
  private List<PartValue> names(
      Node node, Token id, List<PartValue> words, int evidence, KeyLevel level) {
    boolean holdsIds = node.takesWords(id);
    if (holdsIds && evidence < EVIDENCE_AGAINST_ID) {
      return words.stream().filter(value -> node.child(value.token) != null).toList();
    }
    List<PartValue> busy = PartValue.carryingTraffic(words, level);
    List<PartValue> rows = words.stream().filter(WordRules::isSingleKey).toList();
    if (level == KeyLevel.IN_TABLE && id.kind() != Kind.DIRECTORY) {
      List<PartValue> last = words.stream().filter(value -> !value.isFollowed(reader)).toList();
      rows = last.size() > MAX_FIELDS ? last : rows;
    }
    boolean many = rows.size() > MAX_SINGLE_KEYS;
    boolean onlyIds =
        holdsIds
            && level != KeyLevel.FIRST
            && !node.hasSettledNames()
            && (many || busy.size() < PartValue.RECURS);
    if (!many && !onlyIds) {
      return busy;
    }
    // Many single keys are rows, even the hot ones. But if a few have most of the traffic, as
    // /config/flags may, they are names and the rest are strays.
    List<PartValue> outstanding = PartValue.outstanding(rows);
    boolean amongStrays =
        !onlyIds
            && outstanding.size() <= MAX_SINGLE_KEYS
            && (level == KeyLevel.FIRST
                || 4 * PartValue.attempts(outstanding) >= 3 * PartValue.attempts(rows));
    Set<PartValue> ids = new HashSet<>(rows);
    if (amongStrays) {
      outstanding.forEach(ids::remove);
    }
    return busy.stream().filter(value -> !ids.contains(value)).toList();
  }

  /**
   * The names in the tree that have not been seen to carry traffic, in this round or an earlier
   * one. Those that start with a known stem are merged into it here, and left out.
   */
  private List<Node> unprovenNames(Node node, Token id, Set<Token> kept, Set<Token> knownIds) {
    List<Node> unproven = new ArrayList<>();
    for (Node child : List.copyOf(node.children())) {
      Token token = child.token;
      boolean isWord = token.chosen() && token.family() == id.family() && !child.is(Fact.NUMBER);
      boolean proven =
          kept.contains(token) || (child.is(Fact.SETTLED) && !knownIds.contains(token));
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
   * If too many words recur for them all to be names, returns those whose keys go on as most do.
   * They are ids even if they were settled as names, when they were the first or the busiest of
   * their kind.
   */
  private Set<Token> outnumbered(List<PartValue> words, KeyLevel level) {
    if (level == KeyLevel.FIRST || !PartValue.tooMany(words)) {
      return Set.of();
    }
    return words.stream()
        .collect(groupingBy(value -> value.samples.get(0).layout(reader), toList()))
        .values()
        .stream()
        .filter(same -> 2 * same.size() > words.size())
        .findAny()
        .<Set<Token>>map(same -> new HashSet<>(PartValue.tokens(same)))
        .orElse(Set.of());
  }

  /**
   * Whether over two fifths of the traffic goes to words that are seen once. They must come from
   * several attempts, since one attempt may well write many new fields.
   */
  private static boolean seldomRecur(List<PartValue> values) {
    List<PartValue> once = values.subList(PartValue.seen(values, 2), values.size());
    return 5 * once.size() > 2 * PartValue.attempts(values)
        && once.stream().mapToInt(value -> value.samples.get(0).attempt).distinct().count()
            >= PartValue.BUSY
        && once.get(0).token.kind() != Kind.DIRECTORY;
  }

  private static boolean isSingleKey(PartValue value) {
    return value.keys <= 1 && !value.token.isId() && value.token.kind() != Kind.DIRECTORY;
  }

  private static boolean isHex(PartValue value) {
    return KeyReader.isHex(value.token.text());
  }
}
