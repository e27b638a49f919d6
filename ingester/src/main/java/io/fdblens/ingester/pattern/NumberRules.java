package io.fdblens.ingester.pattern;

import io.fdblens.ingester.pattern.KeyReader.Look;
import io.fdblens.ingester.pattern.Node.Fact;
import io.fdblens.ingester.pattern.Token.Form;
import io.fdblens.ingester.pattern.Token.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which small numbers are names. They number tables or subspaces if a fixed set of them
 * carries the traffic and more of the key follows, and if they come first in the key, or are few,
 * or decide how it goes on.
 */
final class NumberRules {
  private static final int FEW = 8;
  private static final int MIN_TENANTS = 4;

  private final PatternTree tree;
  private final KeyReader reader = new KeyReader();

  NumberRules(PatternTree tree) {
    this.tree = tree;
  }

  /** The samples are those that the id takes unless they are named. */
  void apply(Node node, Token id, List<Sample> samples, Position position) {
    boolean first = position == Position.FIRST;
    List<Sample> small = samples.stream().filter(sample -> sample.look != Look.ID).toList();
    if (small.isEmpty()) {
      return;
    }
    List<Value> values = Value.of(small, sample -> sample.name);
    List<Value> busy =
        usedByMostTenants(
            Value.carryingTraffic(
                values, position == Position.FIRST ? Position.UNDER_ONE_NAME : position),
            small);
    int carried = busy.stream().mapToInt(value -> value.samples.size()).sum();
    List<Node> named =
        node.children().stream()
            .filter(child -> child.is(Fact.NUMBER) && reader.idOf(child.token).equals(id))
            .toList();
    Set<Token> all = new HashSet<>();
    named.forEach(child -> all.add(child.token));
    values.subList(0, Value.seen(values, 2)).forEach(value -> all.add(value.token));

    boolean dominant = 5 * carried >= 4 * samples.size();
    boolean followed = 2 * busy.stream().filter(this::isFollowed).count() > busy.size();
    boolean layouts = followed && Value.decideLayout(busy, sample -> layout(reader, sample));
    Node known = node.child(id);
    boolean holdsIds = known != null && known.is(Fact.TAKES_NUMBERS);
    boolean few = all.size() <= FEW && !holdsIds && Value.attempts(busy) >= Value.BUSY;
    // A word with a digit in it, such as flags_v2, has no siblings.
    boolean word = !id.text().isEmpty() && values.size() == 1 && all.size() <= 2;
    boolean leads =
        first && (dominant || !node.is(Fact.RECORD_TYPES)) && Value.attempts(busy) >= Value.BUSY;

    if ((followed && leads) || (dominant && (layouts || (few && (followed || word))))) {
      for (Value value : busy) {
        if (tree.hasRoom()) {
          Node child = tree.child(node, value.token);
          tree.learn(child, Fact.NUMBER);
          tree.learn(child, Fact.SETTLED);
        }
      }
    } else if (all.size() > FEW && (known != null || id.text().isEmpty() || !named.isEmpty())) {
      Node into = tree.child(node, id);
      tree.learn(into, Fact.TAKES_NUMBERS);
      // More than a few were named for their layouts, and stay while only some are in use.
      if (first ? Value.tooMany(values) && busy.isEmpty() : !layouts && named.size() <= FEW) {
        tree.merge(named, into);
      }
    }
  }

  /** Each tenant's directory layer draws its own numbers, which mean nothing across tenants. */
  private static List<Value> usedByMostTenants(List<Value> values, List<Sample> samples) {
    long all = tenants(samples);
    if (all < MIN_TENANTS) {
      return values;
    }
    return values.stream().anyMatch(value -> 2 * tenants(value.samples) > all) ? values : List.of();
  }

  private static long tenants(List<Sample> samples) {
    return samples.stream()
        .mapToInt(sample -> sample.tenant)
        .filter(tenant -> tenant != 0)
        .distinct()
        .count();
  }

  private boolean isFollowed(Value value) {
    for (Sample sample : value.samples) {
      sample.start(reader);
      if (!reader.endsAt(sample.next)) {
        return true;
      }
    }
    return false;
  }

  /** A hash of the kinds of the parts after the sample's next one. */
  static int layout(KeyReader reader, Sample sample) {
    sample.start(reader);
    int layout = 0;
    boolean afterElement = sample.name.kind().inTuple();
    for (int at = sample.next; !reader.endsAt(at); at = reader.next) {
      reader.read(at, afterElement);
      afterElement = reader.kind.inTuple();
      int code = reader.key[at];
      // Integers have a code for each length.
      int type = reader.kind == Kind.ELEMENT && code >= 0x20 ? code : 0;
      boolean digits =
          reader.kind != Kind.ELEMENT
              && reader.to > reader.from
              && reader.kind != Kind.BINARY
              && isDecimal(reader);
      layout =
          31 * layout
              + Token.code(reader.kind, Form.ID, reader.lead)
              + (type << 16)
              + (digits ? 1 << 24 : 0);
    }
    return layout;
  }

  private static boolean isDecimal(KeyReader reader) {
    for (int i = reader.from; i < reader.to; i++) {
      if (!KeyReader.isDigit(reader.key[i] & 0xff)) {
        return false;
      }
    }
    return true;
  }
}
