package io.fdblens.ingester.label;

import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.pattern.Node;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells which part of a record store a key is in, by the Record Layer's FDBRecordStoreKeyspace. */
final class RecordStoreLayout {
  private static final String RECORDS = "records";
  private static final String HEADER = "store header";
  private static final String OTHER = "other keys of the store";

  /** By the subspace's number. An index's name follows in the key where there is a %s. */
  private static final List<String> SUBSPACES =
      List.of(
          HEADER,
          RECORDS,
          "index %s",
          "index %s secondary data",
          "record count",
          "index state",
          "index %s built ranges",
          "index %s uniqueness violations",
          "record versions",
          "index %s build",
          "index %s sliding window");

  /** A part of a store: the node of its patterns, and how many bytes after the store name it. */
  record Section(List<Token> path, Node node, String title, int length, boolean records) {}

  private record Key(List<Token> fixed, Bytes start) {}

  private static final Bytes WHOLE = Bytes.parse("whole");

  private final PatternTree tree;
  private final Map<Key, Section> sections = new HashMap<>();
  private int version;

  RecordStoreLayout(PatternTree tree) {
    this.tree = tree;
  }

  /**
   * The section of a key in the store whose prefix ends here.
   *
   * @param reads whether the range is read. A read of the whole store is one of its first key.
   */
  Section of(PrefixScope scope, AccessedKey accessed, int from, boolean reads) {
    if (version != tree.layout() || sections.size() > PatternTree.MAX_NODES) {
      sections.clear();
      version = tree.layout();
    }
    Bytes key = accessed.key;
    int subspace = subspace(key, from, accessed.length);
    int end = from + (subspace <= 0 ? 0 : 2);
    if (subspace > 0
        && end < accessed.length
        && SUBSPACES.get(subspace).contains("%s")
        && key.at(end) != 0
        && tree.hasRoom()) {
      int name = Tuples.elementEnd(key.array(), key.offset() + end, key.offset() + accessed.length);
      end = name < 0 ? end : name - key.offset();
    }
    boolean whole = !reads && accessed.length == from;
    Bytes start = whole ? WHOLE : subspace < 0 ? Bytes.parse("other") : key.slice(from, end);
    Section section = sections.get(new Key(scope.fixed, start));
    if (section == null) {
      String title =
          whole ? "whole store" : title(subspace, key.slice(Math.min(from + 2, end), end));
      List<Token> path =
          new ArrayList<>(scope.configured < 0 ? List.of(Token.scope("store")) : scope.fixed);
      path.add(Token.title(title));
      boolean records = title.equals(RECORDS);
      section =
          new Section(
              path, records ? tree.recordTypes(path) : tree.node(path), title, end - from, records);
      sections.put(new Key(scope.fixed, start.copy()), section);
    }
    return section;
  }

  /** -1 if the Record Layer has no such subspace. */
  private static int subspace(Bytes key, int from, int to) {
    if (from >= to || key.at(from) == 0 || key.at(from) == Tuples.ZERO) {
      return 0;
    }
    boolean known =
        from + 1 < to
            && key.at(from) == Tuples.ZERO + 1
            && key.at(from + 1) > 0
            && key.at(from + 1) < SUBSPACES.size();
    return known ? key.at(from + 1) : -1;
  }

  private static String title(int subspace, Bytes index) {
    if (subspace < 0) {
      return OTHER;
    }
    int to = index.offset() + index.length();
    String name =
        index.isEmpty()
            ? "*"
            : index.at(0) == Tuples.STRING
                ? KeyText.escape(index.array(), index.offset() + 1, to - 1)
                : Tuples.text(index.array(), index.offset(), to);
    return SUBSPACES.get(subspace).replace("%s", name);
  }

  /** Where a record's key ends without its last element, which numbers the pieces of its value. */
  static int primaryKeyEnd(AccessedKey accessed, int from) {
    Bytes key = accessed.key;
    int end = accessed.length;
    if (accessed.isRange && !accessed.bound) {
      return end;
    }
    int last = from;
    for (int at = from; at >= 0 && at < end && key.at(at) != 0; ) {
      last = at;
      int next = Tuples.elementEnd(key.array(), key.offset() + at, key.offset() + end);
      at = next < 0 ? -1 : next - key.offset();
    }
    return last > from && Math.abs(key.at(last) - Tuples.ZERO) <= 1 ? last : end;
  }
}
