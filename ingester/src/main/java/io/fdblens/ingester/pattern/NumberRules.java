package io.fdblens.ingester.pattern;

import static io.fdblens.core.keys.Tuples.ZERO;
import static java.util.stream.Collectors.toSet;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which small numbers are names, as 1 and 2 are in (1, id) and (2, id). Such numbers are a
 * fixed set that carries the traffic, and more of the key follows them. They must also come first
 * in the key, or be few, or decide how the key goes on.
 */
final class NumberRules {
  private static final int FEW = 8;

  /** With more values than this, a few busy ones are hot ids. */
  private static final int FEW_WITH_STRAYS = 3 * FEW;

  private static final int MIN_SHARED = 3;
  private static final int MIN_TENANTS = 4;

  /**
   * Beside more names than this, a stem such as user_ names the table, so the number after it is an
   * id.
   */
  private static final int FEW_STEMS = 3;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();

  NumberRules(PatternTree tree) {
    this.tree = tree;
  }

  /** Numbers after different stems, as in user_1 and order_1, are judged apart. */
  void applyByStem(Node node, Token id, List<KeySample> family, KeyLevel level) {
    Map<Token, List<KeySample>> byStem = new LinkedHashMap<>();
    for (KeySample sample : family) {
      if (sample.look != Look.WORD) {
        byStem.computeIfAbsent(sample.token, stem -> new ArrayList<>()).add(sample);
      }
    }
    byStem.forEach(
        (stem, numbered) -> {
          boolean isWordId = stem.chosen() && node.takesWords(id) && node.child(stem) == null;
          boolean tellsTable = stem.chosen() && node.children().size() > FEW_STEMS;
          if (!isWordId) {
            apply(node, stem, numbered, tellsTable ? KeyLevel.IN_TABLE : level);
          }
        });
  }

  /**
   * Judges the numbers of one family and stem. The id takes all of them that are not made names.
   */
  void apply(Node node, Token id, List<KeySample> samples, KeyLevel level) {
    boolean first = level == KeyLevel.FIRST;
    List<KeySample> small = samples.stream().filter(sample -> sample.look != Look.ID).toList();
    if (small.isEmpty()) {
      return;
    }
    List<PartValue> values = PartValue.of(small, sample -> sample.name);
    List<PartValue> hot = node.is(Fact.RECORD_TYPES) ? List.of() : HotIds.among(values, reader);
    hot.forEach(value -> makeId(node, id, value.token));
    List<PartValue> busy =
        new ArrayList<>(
            usedByMostTenants(
                PartValue.carryingTraffic(values, first ? KeyLevel.UNDER_ONE_NAME : level), small));
    busy.removeAll(hot);
    List<Node> named =
        numbersOf(node).stream().filter(child -> reader.idOf(child.token).equals(id)).toList();
    Set<Token> all = new HashSet<>(PartValue.tokens(values.subList(0, PartValue.seen(values, 2))));
    named.forEach(child -> all.add(child.token));
    Node known = node.child(id);

    boolean enough = PartValue.attempts(busy) >= PartValue.BUSY;
    boolean dominant =
        5 * busy.stream().mapToInt(value -> value.samples.size()).sum() >= 4 * samples.size();
    boolean followed =
        2 * busy.stream().filter(value -> value.isFollowed(reader)).count() > busy.size();
    boolean layouts =
        busy.stream().anyMatch(value -> value.isFollowed(reader))
            && PartValue.decideLayout(busy, sample -> sample.layout(reader));
    boolean few =
        enough
            && all.size() <= FEW
            && values.size() <= FEW_WITH_STRAYS
            && (known == null || !known.is(Fact.TAKES_NUMBERS))
            && !readsAsId(node, id);
    // A word with a digit in it, such as s3upload, or flags_v2 if it has no siblings.
    boolean word =
        id.text().isEmpty()
            ? busy.stream().allMatch(NumberRules::isMostlyLetters)
            : values.size() == 1 && all.size() <= 2;
    boolean leads = first && enough && (dominant || !node.is(Fact.RECORD_TYPES));

    if ((followed && leads)
        || (dominant
            && (layouts || (few && (followed || word || numberFields(node, values, busy)))))) {
      for (PartValue value : busy) {
        if (tree.hasRoom()) {
          Node child = tree.child(node, value.token);
          tree.learn(child, Fact.NUMBER);
          tree.learn(child, Fact.SETTLED);
          if (layouts) {
            tree.learn(child, Fact.DECIDES_LAYOUT);
          }
        }
      }
    } else if (all.size() > FEW && (known != null || id.text().isEmpty() || !named.isEmpty())) {
      Node into = tree.child(node, id);
      tree.learn(into, Fact.TAKES_NUMBERS);
      // Too many numbers for names. But more than a few can only have been named for their layouts,
      // and those stay names while just some of them are in use.
      if (first ? PartValue.tooMany(values) && busy.isEmpty() : !layouts && named.size() <= FEW) {
        tree.merge(named, into);
      }
    }
  }

  private void makeId(Node node, Token id, Token number) {
    Node into = tree.child(node, id);
    tree.learn(into, Fact.TAKES_NUMBERS);
    Node named = node.child(number);
    tree.merge(named == null ? List.of() : List.of(named), into);
  }

  /**
   * Makes ids of the few numbers that several tables start with, such as the warehouse 3 in
   * ("stock", 3, 17) and ("district", 3, 9).
   */
  void joinSharedNumbers(Node parent) {
    Map<Set<Token>, List<Node>> tablesByNumbers = new LinkedHashMap<>();
    for (Node table : parent.children()) {
      List<Node> numbers = table.hasNumbers ? numbersOf(table) : List.of();
      if (numbers.size() >= MIN_SHARED && haveOneLayout(numbers)) {
        Set<Token> tokens = numbers.stream().map(number -> number.token).collect(toSet());
        tablesByNumbers.computeIfAbsent(tokens, unused -> new ArrayList<>()).add(table);
      }
    }
    for (List<Node> tables : tablesByNumbers.values()) {
      if (tables.size() > 1 || parent.children().stream().anyMatch(NumberRules::sharesNumbers)) {
        tables.forEach(this::makeNumbersIds);
      }
    }
  }

  private static boolean haveOneLayout(List<Node> numbers) {
    return numbers.stream().noneMatch(number -> number.is(Fact.DECIDES_LAYOUT));
  }

  private static boolean sharesNumbers(Node table) {
    return table.children().stream().anyMatch(id -> id.is(Fact.SHARED_NUMBERS));
  }

  private void makeNumbersIds(Node table) {
    for (Node number : numbersOf(table)) {
      Node id = tree.child(table, reader.idOf(number.token));
      tree.learn(id, Fact.TAKES_NUMBERS);
      tree.learn(id, Fact.SHARED_NUMBERS);
      tree.merge(List.of(number), id);
    }
    // Merging the warehouses brings their districts together, which may now be too many for names.
    for (Node id : List.copyOf(table.children())) {
      if (id.is(Fact.SHARED_NUMBERS)
          && numbersOf(id).size() > FEW
          && haveOneLayout(numbersOf(id))) {
        makeNumbersIds(id);
      }
    }
  }

  private static List<Node> numbersOf(Node node) {
    return node.children().stream().filter(child -> child.is(Fact.NUMBER)).toList();
  }

  /**
   * Whether the numbers are the fields of a row, as 14 and 17 are in (4, id, 14) and (4, id, 17).
   * Numbers with no gaps between them, such as 1, 2, 3, more likely count something.
   */
  private static boolean numberFields(Node node, List<PartValue> values, List<PartValue> busy) {
    if (!node.token.isId() || busy.size() < 2 || busy.size() < values.size()) {
      return false;
    }
    IntSummaryStatistics numbers =
        busy.stream().mapToInt(NumberRules::byteValue).summaryStatistics();
    return numbers.getMin() >= 0
        && numbers.getMax() - numbers.getMin() >= busy.size()
        && busy.stream().allMatch(value -> value.keys >= PartValue.BUSY);
  }

  /** The value of a tuple's integer from 0 to 255, and otherwise -1. */
  private static int byteValue(PartValue value) {
    Bytes element = value.token.text();
    return value.token.kind() != Kind.ELEMENT
        ? -1
        : element.at(0) == ZERO ? 0 : element.at(0) == ZERO + 1 ? element.at(1) : -1;
  }

  private static boolean isMostlyLetters(PartValue value) {
    return value.token.kind() != Kind.ELEMENT
        && value.token.text().latin1().matches("[^0-9]+[0-9]{1,3}[^0-9]{3,}");
  }

  /**
   * Whether even a few numbers here are an id. They are after a word such as "tenant"; in text
   * after another id, where they are part of a date or a time; and after two ids, where they count
   * revisions or pieces.
   */
  private static boolean readsAsId(Node node, Token id) {
    return id.text().isEmpty()
        && (EnglishHints.isOwner(node.token)
            || (id.kind() == Kind.WORD && node.token.isId())
            || node.path().stream().filter(step -> step.token.isId()).count() > 1);
  }

  /**
   * Returns no values unless one of them is used by most tenants. Each tenant's directory layer
   * draws its own numbers, and those must not become names.
   */
  private static List<PartValue> usedByMostTenants(
      List<PartValue> values, List<KeySample> samples) {
    long all = tenants(samples);
    if (all < MIN_TENANTS) {
      return values;
    }
    return values.stream().anyMatch(value -> 2 * tenants(value.samples) > all) ? values : List.of();
  }

  private static long tenants(List<KeySample> samples) {
    return samples.stream()
        .mapToInt(sample -> sample.tenant)
        .filter(tenant -> tenant != 0)
        .distinct()
        .count();
  }
}
