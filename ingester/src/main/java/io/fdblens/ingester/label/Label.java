package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.Pattern;
import java.util.List;

/** A place and a pattern, under the id that rows store. */
final class Label extends NamedEntry {
  /** Of events that have no key. */
  static final int NONE = 0;

  final Place place;
  Pattern pattern;

  /**
   * What is printed in place of the first {@code headLength} bytes of its keys, such as a
   * directory's path.
   */
  private final String head;

  private final int headLength;

  /** The same instance for all labels with the same prefix. */
  DominantLabel.Score prefixScore = new DominantLabel.Score("");

  long score;

  Label(int id, Place place, Pattern pattern, String head, int headLength) {
    super(id);
    this.place = place;
    this.pattern = pattern;
    this.head = head;
    this.headLength = headLength;
  }

  String prefix() {
    return place.kind == Place.Kind.UNKNOWN ? pattern.start() + " (unknown)" : place.prefix;
  }

  @Override
  StoredName name() {
    return new StoredName(
        StoredName.LABEL,
        id,
        pattern.name(),
        prefix(),
        head,
        headLength,
        place.kind == Place.Kind.UNKNOWN ? pattern.startAsPrefix() : "",
        0,
        0,
        StoredName.defined(pattern.current().id() + " " + place.kind + " " + place.bytes.hex()));
  }

  @Override
  List<Pattern> patterns() {
    return List.of(pattern);
  }
}
