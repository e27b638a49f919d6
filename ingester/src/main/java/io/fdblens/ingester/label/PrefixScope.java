package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.KeySample;
import io.fdblens.ingester.pattern.KeyWalk;
import io.fdblens.ingester.pattern.Node;
import io.fdblens.ingester.pattern.PatternTree;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration and the directory layer say about the keys under one prefix: their place,
 * and how their patterns start.
 */
final class PrefixScope {
  final Place place;

  /** The entry of {@code prefixes} that it lies in, or -1. */
  final int configured;

  /** How all its patterns start, whatever is learned. */
  final List<Token> fixed;

  /** The directory's whole path, or empty. */
  final List<String> directory;

  /** How many names of the path are among the fixed tokens. The rest may be ids. */
  private final int fixedNames;

  /** How many bytes of a key the fixed tokens and the path stand for. */
  final int length;

  /** Whether all its keys have one pattern, as those of a reserved range do. */
  final boolean reserved;

  private @Nullable Node start;
  private int version = -1;

  PrefixScope(
      Place place,
      int configured,
      List<Token> fixed,
      List<String> directory,
      int fixedNames,
      int length,
      boolean reserved) {
    this.place = place;
    this.configured = configured;
    this.fixed = fixed;
    this.directory = directory;
    this.fixedNames = fixedNames;
    this.length = length;
    this.reserved = reserved;
  }

  Bytes learnedPath() {
    return KeySample.path(directory.subList(fixedNames, directory.size()));
  }

  /** The node at which the rest of a key starts. Null if the tree is full. */
  @Nullable Node start(PatternTree tree, KeyWalk walk) {
    if (start == null || version != tree.layout()) {
      start = walk.path(tree.node(fixed), learnedPath());
      version = tree.layout();
    }
    return start;
  }
}
