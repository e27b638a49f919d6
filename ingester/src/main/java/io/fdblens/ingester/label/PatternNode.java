package io.fdblens.ingester.label;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place in the tree of patterns: what may follow the parts that lead here. */
final class PatternNode {
  /** A part that takes more values than this is an id. */
  static final int MAX_VALUES = 64;

  /** Short hex has too few letters to reach that, and names are seldom made of a to f alone. */
  private static final int MAX_HEX_VALUES = 5;

  /** An id that more kinds of separator follow is random text, which has separators by chance. */
  private static final int MAX_SEPARATORS = 4;

  final Token token;
  @Nullable Pattern pattern;

  /** How many patterns end here or below. */
  int patterns;

  /** Whether this id runs to the end of the key. It then has no children. */
  boolean endless;

  private final Map<Token, PatternNode> children = new LinkedHashMap<>();

  private final List<LearnedId> ids = new ArrayList<>(0);

  /** Stands for the parts of its family that start with its stem, or only for those in hex. */
  private record LearnedId(Token stem, boolean onlyHex) {
    boolean covers(Token part) {
      return stem.sameFamily(part)
          && (part.named() || (stem.text().isEmpty() && part.text().isEmpty() && !onlyHex))
          && part.text().startsWith(stem.text())
          && (!onlyHex || KeyParts.hex(part.text()));
    }

    boolean covers(LearnedId other) {
      return stem.sameFamily(other.stem)
          && other.stem.text().startsWith(stem.text())
          && (!onlyHex || other.onlyHex);
    }
  }

  PatternNode(Token token) {
    this.token = token;
  }

  @Nullable PatternNode child(Token part) {
    PatternNode child = children.get(part);
    return child != null || ids.isEmpty() ? child : children.get(generalised(part));
  }

  PatternNode childOrNew(Token part) {
    return children.computeIfAbsent(generalised(part).copy(), PatternNode::new);
  }

  private Token generalised(Token part) {
    for (LearnedId id : ids) {
      if (id.covers(part)) {
        return id.stem();
      }
    }
    return part;
  }

  /** Turns the part's family into an id if it has too many values. Returns whether it did. */
  boolean generalise(Token part) {
    if (token.wild() && separators() > MAX_SEPARATORS) {
      becomeEndless();
      return true;
    }
    if (children.size() <= MAX_HEX_VALUES) {
      return false;
    }
    List<Token> family =
        children.keySet().stream()
            .filter(other -> other.sameFamily(part) && other.named())
            .sorted(Comparator.comparing(Token::text))
            .toList();
    if (family.size() > MAX_VALUES) {
      learn(new LearnedId(stemOf(family), false));
    } else if (family.stream().filter(other -> KeyParts.hex(other.text())).count() > MAX_HEX_VALUES
        && family.stream().anyMatch(other -> other.wild() && KeyParts.hex(other.text()))) {
      learn(new LearnedId(part.stem(0), true));
    } else {
      return false;
    }
    return true;
  }

  private long separators() {
    return children.keySet().stream().map(Token::lead).filter(lead -> lead != 0).distinct().count();
  }

  private void becomeEndless() {
    endless = true;
    List<PatternNode> below = List.copyOf(children.values());
    children.clear();
    below.forEach(this::absorb);
  }

  /**
   * If many of the values start alike, as userAbc and userXyz do, only those are ids, and their
   * neighbours keep their names. A short stem can be chance, so it needs a larger share.
   */
  private static Token stemOf(List<Token> sorted) {
    Token ofAQuarter = longestStem(sorted, sorted.size() / 4);
    return ofAQuarter.text().length() >= 3
        ? ofAQuarter
        : longestStem(sorted, sorted.size() * 3 / 4);
  }

  private static Token longestStem(List<Token> sorted, int sharedBy) {
    Token stem = sorted.get(0).stem(0);
    for (int i = 0; i + sharedBy < sorted.size(); i++) {
      int shared = sorted.get(i).text().shared(sorted.get(i + sharedBy).text());
      stem = shared > stem.text().length() ? sorted.get(i).stem(shared) : stem;
    }
    return stem;
  }

  private void learn(LearnedId id) {
    if (ids.stream().anyMatch(known -> known.covers(id))) {
      return;
    }
    ids.removeIf(id::covers);
    ids.add(id);
    List<PatternNode> covered =
        children.values().stream().filter(child -> id.covers(child.token)).toList();
    covered.forEach(child -> children.remove(child.token));
    if (!covered.isEmpty()) {
      covered.forEach(childOrNew(id.stem())::absorb);
    }
  }

  private void absorb(PatternNode other) {
    if (other.pattern != null) {
      pattern = pattern == null ? other.pattern : pattern.merge(other.pattern);
    }
    if (other.endless && !endless) {
      becomeEndless();
    }
    other.ids.forEach(this::learn);
    for (PatternNode child : other.children.values()) {
      (endless ? this : childOrNew(child.token)).absorb(child);
      generalise(child.token);
    }
  }

  /** Renames and recounts the patterns below, after the tree changed. The path leads here. */
  void refresh(List<Token> path) {
    patterns = pattern == null ? 0 : 1;
    if (pattern != null) {
      pattern.rename(path);
    }
    for (PatternNode child : children.values()) {
      path.add(child.token);
      child.refresh(path);
      path.remove(path.size() - 1);
      patterns += child.patterns;
    }
  }
}
