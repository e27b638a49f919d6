package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Kind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides where an id in a text key ends, when that is not at the next separator. A path, a title
 * or base 64 runs on past separators, whereas the id in order_17_status stops short of one.
 */
final class TextIdRules {
  /**
   * If more kinds of separator than this follow an id, it is random text with separators in it by
   * chance.
   */
  private static final int MAX_SEPARATORS = 4;

  /** How many keys it takes to be sure that no name follows an id. */
  private static final int MIN_KEYS = 100;

  private static final int MIN_DEPTHS = 3;
  private static final int MAX_SUFFIXES = 32;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();

  TextIdRules(PatternTree tree) {
    this.tree = tree;
  }

  static boolean appliesTo(Node node) {
    return node.token.isId() && node.token.kind() == Kind.WORD && !node.is(Fact.LAST);
  }

  /** The samples are at the part after the id. */
  static boolean isRandomText(List<KeySample> samples) {
    return samples.stream()
            .filter(sample -> sample.name.kind() == Kind.WORD)
            .mapToInt(sample -> sample.name.lead())
            .filter(KeyReader::isSeparator)
            .distinct()
            .count()
        > MAX_SEPARATORS;
  }

  /** Whether the keys go on for various numbers of words. The samples are just past the id. */
  boolean varyInDepth(List<KeySample> samples) {
    Int2IntOpenHashMap keysByDepth = new Int2IntOpenHashMap();
    int keys = 0;
    for (KeySample sample : samples) {
      if (sample.distinct && !sample.isBound()) {
        keys++;
        keysByDepth.addTo(wordsLeft(sample), 1);
      }
    }
    return keys >= MIN_KEYS
        && keysByDepth.values().intStream().filter(count -> count >= PartValue.RECURS).count()
            >= MIN_DEPTHS;
  }

  /**
   * How many words remain. Numbers and UUIDs do not count, since keys with more of those are more
   * likely another table than a deeper path.
   */
  private int wordsLeft(KeySample sample) {
    int words = 0;
    sample.start(reader);
    for (int at = sample.at; !reader.endsAt(at); at = reader.next) {
      reader.read(at, false);
      words += reader.kind == Kind.WORD && !KeyReader.isHex(reader.name().text()) ? 1 : 0;
    }
    return words;
  }

  /** Whether a settled name follows. A suffix such as .txt does not count. */
  static boolean hasNamesBelow(Node node) {
    return node.children().stream()
        .anyMatch(
            child ->
                (child.is(Fact.SETTLED) && child.token.lead() != Token.NO_LEAD)
                    || hasNamesBelow(child));
  }

  /**
   * Learns whether a few words follow the id within its part, as in order_17_status and
   * order_17_total. If so, it moves the end of each sample's part to the start of that word.
   */
  void findSuffix(Node id, List<KeySample> samples) {
    List<KeySample> suffixed = new ArrayList<>();
    for (KeySample sample : samples) {
      if (sample.distinct && suffixStart(id, sample) < sample.next) {
        suffixed.add(sample);
      }
    }
    List<PartValue> suffixes =
        PartValue.of(
            suffixed,
            sample -> {
              int start = suffixStart(id, sample);
              reader.read(start, false);
              return reader.token();
            });
    List<PartValue> recurring = PartValue.recurring(suffixes);
    boolean few =
        suffixed.size() >= PartValue.BUSY
            && recurring.size() <= MAX_SUFFIXES
            && PartValue.carry(recurring, suffixes)
            && !EnglishHints.areFileTypes(PartValue.tokens(recurring));
    // One ending that all have, such as .json, tells nothing.
    int whole =
        SampleCounts.count(
            samples, sample -> sample.distinct && sample.next == sample.bytes.length);
    if (few && (recurring.size() > 1 || whole - suffixed.size() >= PartValue.BUSY)) {
      tree.learn(id, Fact.SUFFIXED);
      samples.forEach(sample -> sample.next = suffixStart(id, sample));
    }
  }

  private int suffixStart(Node id, KeySample sample) {
    sample.start(reader);
    int from = sample.name.text().offset() + id.token.text().length();
    return reader.suffixStart(from, sample.next);
  }
}
