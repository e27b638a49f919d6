package io.fdblens.ingester.label;

/** A prefix and a pattern, under the id that rows store. */
final class Label {
  /** Of events that have no key. */
  static final int NONE = 0;

  private final int id;
  final Place place;
  final Pattern pattern;

  /** The id of the first label with the same prefix. */
  final int firstOfPrefix;

  /** For an unknown label, the bytes that it stands for, in hex; otherwise empty. */
  final String origin;

  /** The pattern's name as it was last stored. */
  String storedName;

  Label(int id, int firstOfPrefix, Place place, Pattern pattern, String origin, String storedName) {
    this.id = id;
    this.firstOfPrefix = firstOfPrefix;
    this.place = place;
    this.pattern = pattern;
    this.origin = origin;
    this.storedName = storedName;
  }

  int id() {
    return id;
  }
}
