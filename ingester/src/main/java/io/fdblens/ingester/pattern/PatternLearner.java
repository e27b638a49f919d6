package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Revises the tree from samples of recent keys. A round takes the samples down from the root, and
 * at each node decides which values of the next part are names. Nodes that no sample reaches are
 * left as they are, so after a restart a new learner needs only the stored tree.
 */
public final class PatternLearner {
  public static final int MAX_SAMPLES = 12_000;

  private final PatternTree tree;
  private final KeyWalk walk;
  private final WordRules words;
  private final NumberRules numbers;
  private final PlaceRules places;
  private final TextIdRules textIds;
  private final BinaryRules binary;
  private final Deque<KeySample> recent = new ArrayDeque<>();
  private final List<Node> ends = new ArrayList<>();
  private int lastRoundSize;

  private record Key(Node root, Bytes bytes) {}

  /**
   * How a few new keys compare with those of the last round, which tells whether another is due.
   */
  public enum Novelty {
    FAMILIAR,
    /** Over 5% end in a pattern such as /?/?, whose id may be hiding a new name such as /carts. */
    DOUBTFUL,
    /** Over 2% have no pattern yet, or one that has become four times as busy. */
    NEW
  }

  public PatternLearner(PatternTree tree, BusyPlaces busyPlaces) {
    this.tree = tree;
    this.walk = new KeyWalk(tree);
    this.words = new WordRules(tree);
    this.numbers = new NumberRules(tree);
    this.places = new PlaceRules(tree, busyPlaces);
    this.textIds = new TextIdRules(tree);
    this.binary = new BinaryRules(tree, walk, busyPlaces);
  }

  public Novelty compare(List<KeySample> probes) {
    Map<Node, Integer> counts = new LinkedHashMap<>();
    int unknown = 0;
    for (KeySample probe : probes) {
      Node node = walk.find(probe);
      if (node == null) {
        unknown++;
      } else {
        counts.merge(node, 1, Integer::sum);
      }
    }
    int doubtful = 0;
    for (var entry : counts.entrySet()) {
      int count = entry.getValue();
      boolean wasQuiet = (long) count * lastRoundSize > 4L * entry.getKey().ended * probes.size();
      unknown += wasQuiet && count >= PartValue.RECURS ? count : 0;
      doubtful += mayHideNames(entry.getKey()) ? count : 0;
    }
    if (50 * unknown > probes.size()) {
      return Novelty.NEW;
    }
    return 20 * doubtful > probes.size() ? Novelty.DOUBTFUL : Novelty.FAMILIAR;
  }

  private static boolean mayHideNames(Node end) {
    for (Node node = end; node.parent != null; node = node.parent) {
      if (node.token.isId() && node.parent.token.kind() == Kind.SCOPE) {
        return true;
      }
      if (node.is(Fact.TAKES_WORDS) && node.parent.hasSettledNames()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Runs a round on these samples and the most recent earlier ones. Returns whether the tree
   * changed.
   */
  public boolean learn(List<KeySample> samples) {
    recent.addAll(samples);
    while (recent.size() > MAX_SAMPLES) {
      recent.remove();
    }
    int before = tree.version();
    tree.startRound();
    ends.forEach(node -> node.ended = 0);
    ends.clear();
    lastRoundSize = recent.size();
    Set<Key> keys = new HashSet<>();
    Map<Node, List<KeySample>> byRoot = new LinkedHashMap<>();
    for (KeySample sample : recent) {
      sample.rewind();
      sample.distinct = keys.add(new Key(sample.root, Bytes.of(sample.bytes)));
      byRoot.computeIfAbsent(sample.root, root -> new ArrayList<>()).add(sample);
    }
    byRoot.forEach(
        (root, below) ->
            learn(
                root,
                below,
                root.token.kind() == Kind.SCOPE || root.is(Fact.RECORD_TYPES)
                    ? KeyLevel.FIRST
                    : KeyLevel.UNDER_ONE_NAME));
    tree.endRound();
    return tree.version() != before;
  }

  /** Revises a node and everything below it, from the samples that have reached it. */
  private void learn(Node node, List<KeySample> samples, KeyLevel level) {
    tree.visit(node);
    List<KeySample> continuing = new ArrayList<>(samples.size());
    for (KeySample sample : samples) {
      sample.start(walk.reader);
      if (!node.is(Fact.LAST) && !walk.reader.endsAt(sample.at)) {
        sample.read(walk.reader, node.token);
        continuing.add(sample);
      }
    }
    boolean textId = TextIdRules.appliesTo(node);
    if (textId && TextIdRules.isRandomText(continuing)) {
      tree.makeLast(node);
      continuing.clear();
    }
    node.ended = samples.size() - continuing.size();
    ends.add(node);
    if (continuing.isEmpty()) {
      return;
    }
    boolean mayBePath = textId && textIds.varyInDepth(samples);
    if (node.depth < KeyWalk.MAX_PARTS) {
      nameParts(node, binary.withoutLookalikes(node, continuing), level);
      binary.apply(node, continuing, level == KeyLevel.FIRST);
    }
    learnBelow(node, continuing, level);
    numbers.joinSharedNumbers(node);
    if (mayBePath && !TextIdRules.hasNamesBelow(node)) {
      tree.makeLast(node);
      node.ended = samples.size();
    }
  }

  /**
   * Decides which values of the next part are names. Parts of different kinds, or after different
   * separators, are judged apart, since one id could not stand for them all.
   */
  private void nameParts(Node node, List<KeySample> samples, KeyLevel level) {
    Map<Integer, List<KeySample>> families = new LinkedHashMap<>();
    for (KeySample sample : samples) {
      families.computeIfAbsent(sample.name.family(), f -> new ArrayList<>()).add(sample);
    }
    for (List<KeySample> family : families.values()) {
      Token id = family.get(0).name.bare(Form.ID);
      if (node.is(Fact.RECORD_TYPES)) {
        numbers.apply(node, id, family, level);
      } else if (id.kind() == Kind.BINARY) {
        words.apply(node, id, family, family.size(), level);
      } else {
        List<KeySample> others = places.apply(node, family, level);
        if (id.kind() != Kind.ELEMENT) {
          words.apply(node, id, others, family.size(), level);
        }
        numbers.applyByStem(node, id, others, level);
      }
    }
  }

  private void learnBelow(Node node, List<KeySample> samples, KeyLevel level) {
    Map<Node, List<KeySample>> byChild = new LinkedHashMap<>();
    for (KeySample sample : samples) {
      sample.start(walk.reader);
      Node child = walk.step(node, sample.at);
      if (child != null) {
        byChild.computeIfAbsent(child, c -> new ArrayList<>()).add(sample);
        sample.next = walk.next;
      }
    }
    long names = node.children().stream().filter(child -> child.is(Fact.SETTLED)).count();
    byChild.forEach(
        (child, below) -> {
          // Learning below one child may have merged another into it.
          if (child.equals(node.child(child.token))) {
            if (TextIdRules.appliesTo(child) && !child.is(Fact.SUFFIXED)) {
              textIds.findSuffix(child, below);
            }
            below.forEach(sample -> sample.at = sample.next);
            learn(child, below, level.after(child, names));
          }
        });
  }
}
