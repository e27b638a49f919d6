package io.fdblens.ingester.label;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Learns key patterns. What it knows depends only on the sequence of keys that added a pattern, so
 * replaying those definitions restores it exactly.
 */
final class Patterns {
  static final int MAX_PATTERNS = 4096;

  /** Under one first name, so that one unruly part of the key space leaves room for the others. */
  static final int MAX_IN_BRANCH = 1024;

  /** Merged patterns keep their ids. */
  static final int MAX_IDS = 20_000;

  final Pattern other = new Pattern(0, "(other)");
  final Pattern system = new Pattern(1, Scopes.SYSTEM);
  final Pattern directoryMetadata = new Pattern(2, Scopes.DIRECTORY_METADATA);

  private final List<Pattern> byId = new ArrayList<>(List.of(other, system, directoryMetadata));
  private final PatternNode root =
      new PatternNode(new Token(Token.Kind.MORE, '\0', Bytes.EMPTY, false));
  private final Consumer<Name> added;
  private int generalisations;

  Patterns(List<Name> stored, Consumer<Name> added) {
    this.added = added;
    KeyParts parts = new KeyParts();
    for (Name name : stored) {
      parts.set(
          Splitter.on(' ')
              .omitEmptyStrings()
              .splitToStream(name.definition())
              .map(Token::parse)
              .toList());
      add(parts);
    }
  }

  Pattern get(int id) {
    return byId.get(id);
  }

  /** Grows whenever patterns may have been merged or renamed. */
  int generalisations() {
    return generalisations;
  }

  Pattern of(KeyParts parts) {
    PatternNode node = root;
    PatternNode branch = null;
    for (int i = 0; node != null && !node.endless && i < parts.size(); i++) {
      node = node.child(parts.get(i));
      branch = branch == null && node != null && node.token.named() ? node : branch;
    }
    if (node != null && node.pattern != null) {
      return node.pattern;
    }
    if (root.patterns >= MAX_PATTERNS
        || byId.size() >= MAX_IDS
        || (branch != null && branch.patterns >= MAX_IN_BRANCH)) {
      return other;
    }
    int id = byId.size();
    String definition = add(parts).stream().map(Token::definition).collect(joining(" "));
    added.accept(Name.pattern(id, definition));
    return get(id).current();
  }

  /** Where the key's first id begins, or -1 if it has none. */
  int firstId(KeyParts parts) {
    PatternNode node = root;
    for (int i = 0; i < parts.size(); i++) {
      node = node == null ? null : node.child(parts.get(i));
      if ((node == null ? parts.get(i) : node.token).wild()) {
        return parts.start(i);
      }
    }
    return -1;
  }

  private List<Token> add(KeyParts parts) {
    List<PatternNode> nodes = new ArrayList<>(List.of(root));
    List<Token> path = new ArrayList<>();
    for (int i = 0; i < parts.size() && !nodes.get(i).endless; i++) {
      nodes.add(nodes.get(i).childOrNew(parts.get(i)));
      path.add(nodes.get(i + 1).token);
    }
    Pattern pattern = new Pattern(byId.size(), "");
    pattern.rename(path);
    byId.add(pattern);
    PatternNode leaf = nodes.get(path.size());
    leaf.pattern = leaf.pattern == null ? pattern : leaf.pattern.merge(pattern);
    nodes.forEach(node -> node.patterns++);
    for (int i = 0; i < path.size(); i++) {
      if (nodes.get(i).generalise(path.get(i))) {
        root.refresh(new ArrayList<>());
        generalisations++;
        break;
      }
    }
    return path;
  }
}
