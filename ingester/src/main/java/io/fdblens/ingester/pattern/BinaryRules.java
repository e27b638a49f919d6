package io.fdblens.ingester.pattern;

import static io.fdblens.ingester.pattern.SampleCounts.count;

import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the layout of binary keys, which are mostly tags between ids of fixed width, as in A + 8
 * bytes + I. Some binary keys look like text or a tuple by chance. They are recognised because more
 * keys with the same first bytes do not.
 */
final class BinaryRules {
  private final PatternTree tree;
  private final KeyWalk walk;
  private final BusyPlaces busyPlaces;
  private final BinaryTagSearch tags = new BinaryTagSearch();

  BinaryRules(PatternTree tree, KeyWalk walk, BusyPlaces busyPlaces) {
    this.busyPlaces = busyPlaces;
    this.tree = tree;
    this.walk = walk;
  }

  /** Leaves out the keys that look like text or a tuple only by chance. */
  List<KeySample> withoutLookalikes(Node node, List<KeySample> samples) {
    if (node.isPastBinaryId()) {
      return List.of();
    }
    // A control byte before text is read as a separator. If it takes many values, as in \x05users
    // and \x06orders, it is a length or a tag instead.
    List<KeySample> led = samples.stream().filter(sample -> sample.name.lead() < ' ').toList();
    if (led.stream().mapToInt(sample -> sample.name.lead()).distinct().count()
        > BinaryTagSearch.FEW) {
      led.forEach(sample -> sample.readAsBinary(walk.reader));
    }
    rereadFalseStrings(samples, Tuples.BYTES);
    rereadFalseStrings(samples, Tuples.STRING);
    List<KeySample> binary = samples.stream().filter(BinaryRules::isBinary).toList();
    if (binary.isEmpty() && node.tagLengths == 0) {
      return samples;
    }
    List<KeySample> binaryKeys = SampleCounts.distinct(binary);
    int[] byFirstByte = new int[256];
    binaryKeys.forEach(sample -> byFirstByte[sample.byteAt(0)]++);
    boolean mostlyBinary = 2 * binary.size() > samples.size();
    List<KeySample> others = samples.stream().filter(s -> !isBinary(s) && !s.inPath()).toList();
    Set<KeySample> byChance = new HashSet<>();
    for (PartValue value : PartValue.of(others, sample -> sample.token)) {
      KeySample sample = value.samples.get(0);
      // The value is there by chance if more binary keys than its own start in the same way: with
      // the whole word, or for an id with its first byte.
      Bytes start = sample.ahead(value.token.isId() ? 1 : sample.next - sample.at);
      boolean outvoted =
          byFirstByte[sample.byteAt(0)] > value.keys
              && (!value.recurs()
                  || count(binaryKeys, s -> s.ahead(s.left()).startsWith(start)) > value.keys);
      boolean rare = (!value.recurs() || value.token.isId()) && node.child(value.token) == null;
      if (outvoted || (rare && (mostlyBinary || hasTag(node, sample)))) {
        byChance.addAll(value.samples);
      }
    }
    return samples.stream().filter(sample -> !byChance.contains(sample)).toList();
  }

  /**
   * After the tag \x01 or \x02, whatever ends with a zero byte reads as a tuple's string. Real
   * tuples always parse, so if some keys with that first byte do not, the rest parse by chance.
   */
  private void rereadFalseStrings(List<KeySample> samples, int code) {
    List<KeySample> keys =
        samples.stream()
            .filter(sample -> !sample.inPath() && sample.byteAt(0) == code)
            .filter(
                sample ->
                    isBinary(sample)
                        || (sample.name.kind().inTuple() && sample.look == KeyReader.Look.ID))
            .toList();
    int broken =
        count(keys, key -> isBinary(key) && key.distinct && key.isWholeKey() && !key.isCut());
    if (broken >= PartValue.RECURS && 50 * broken >= count(keys, key -> key.distinct)) {
      keys.forEach(sample -> sample.readAsBinary(walk.reader));
    }
  }

  /** Gives the node its tags, or else an id of fixed width if a tag or a tuple follows that. */
  void apply(Node node, List<KeySample> samples, boolean first) {
    List<KeySample> keys =
        node.is(Fact.RECORD_TYPES) ? List.of() : binaryKeys(node, samples, first);
    if (!keys.isEmpty() && node.fixedId == null) {
      learnNext(node, keys, first);
    }
    if (node.fixedId != null) {
      findPlaces(node.fixedId, keys);
    }
  }

  /**
   * Makes places of the busy values of an id. An id before a tuple is a subspace, so it is enough
   * that they have half of the traffic. An id before a tag is more often a row's, so they must have
   * nearly all.
   */
  private void findPlaces(Node id, List<KeySample> keys) {
    List<PartValue> values = SampleCounts.byValue(keys, id.token.lead());
    int fewestKeys = id.is(Fact.BINARY) ? PartValue.BUSY : PartValue.RECURS;
    List<PartValue> busy = values.stream().filter(value -> value.keys >= fewestKeys).toList();
    int leastPercent = id.is(Fact.BINARY) ? 98 : 50;
    if (busy.size() > 1
        && 100 * PartValue.attempts(busy) > leastPercent * PartValue.attempts(values)) {
      tree.learn(id, Fact.PLACE);
      busy.forEach(value -> busyPlaces.add(value.token.text()));
    }
  }

  private void learnNext(Node node, List<KeySample> keys, boolean first) {
    List<PartValue> found = tags.find(node, keys, first);
    for (PartValue tag : found) {
      if (tree.hasRoom()) {
        tree.learn(tree.child(node, tag.token), Fact.SETTLED);
      }
    }
    if (found.isEmpty() && node.is(Fact.BINARY)) {
      learnId(node, keys, first);
    }
  }

  /**
   * No tag was found here, so looks for the width of an id. Tags from earlier rounds may prove to
   * have been its first byte.
   */
  private void learnId(Node node, List<KeySample> keys, boolean first) {
    List<Node> known = node.children().stream().filter(Node::isTag).toList();
    // Tags that are letters were chosen by someone. Others may only have been the first few ids.
    boolean mistaken =
        known.size() <= BinaryTagSearch.FEW
            && known.stream().noneMatch(tag -> KeyReader.isMnemonic(tag.token.text().at(0)));
    boolean tagged = 2 * count(keys, sample -> hasTag(node, sample)) > keys.size();
    if (mistaken && !known.isEmpty() && BinaryIdWidth.certainWidth(keys) > 0) {
      tree.merge(known, tree.child(node, KeyWalk.REST));
    } else if (tagged || (first && !known.isEmpty())) {
      return;
    } else if (mistaken && SampleCounts.byValue(keys, 1).size() > 4 * BinaryTagSearch.FEW) {
      tree.merge(known, tree.child(node, KeyWalk.REST));
    }
    int beforeTuple = BinaryIdWidth.widthBeforeTuple(keys, walk.reader);
    int width = BinaryIdWidth.width(keys);
    int beforeName = BinaryNameSearch.distance(keys);
    if (beforeName > 0 && (width == 0 || beforeName < width) && beforeTuple == 0) {
      learnUpToName(node, keys, beforeName);
    } else if (beforeTuple > 0 && (width == 0 || beforeTuple <= width)) {
      tree.learn(tree.child(node, fixedId(beforeTuple)), Fact.SETTLED);
    } else if (width > 0) {
      tree.learn(tree.child(node, fixedId(width)), Fact.BINARY);
    }
  }

  private void learnUpToName(Node node, List<KeySample> keys, int length) {
    if (BinaryNameSearch.isSeparator(keys, length)) {
      tree.learn(tree.child(node, SampleCounts.byValue(keys, length).get(0).token), Fact.SETTLED);
    } else {
      tree.learn(tree.child(node, fixedId(length)), Fact.BINARY);
    }
  }

  private static Token fixedId(int width) {
    return new Token(Kind.BINARY, Form.FIXED, width, Bytes.EMPTY);
  }

  /**
   * The keys to look for tags in: those that match no name, and are binary or share their first
   * byte with mostly binary ones.
   */
  private List<KeySample> binaryKeys(Node node, List<KeySample> samples, boolean first) {
    boolean pastId = node.isPastBinaryId();
    if (!pastId && samples.stream().noneMatch(BinaryRules::isBinary)) {
      return List.of();
    }
    List<KeySample> unnamed = new ArrayList<>();
    int[] votes = new int[256];
    for (KeySample sample : samples) {
      sample.start(walk.reader);
      if (!sample.inPath() && walk.named(node, sample.at) == null) {
        unnamed.add(sample);
        votes[sample.byteAt(0)] += isBinary(sample) ? 1 : -1;
      }
    }
    int binary = count(unnamed, BinaryRules::isBinary);
    if (pastId
        || (binary >= PartValue.BUSY && 3 * binary >= 2 * (first ? samples : unnamed).size())) {
      tree.learn(node, Fact.BINARY);
      return unnamed;
    }
    // Keys with one tag may read as text or a tuple in some cases and as binary in others, so the
    // majority for each first byte decides.
    return unnamed.stream()
        .filter(sample -> votes[sample.byteAt(0)] > 0 || hasTag(node, sample))
        .toList();
  }

  private boolean hasTag(Node node, KeySample sample) {
    sample.start(walk.reader);
    return walk.tag(node, sample.at) != null;
  }

  private static boolean isBinary(KeySample sample) {
    return sample.name.kind() == Kind.BINARY;
  }
}
