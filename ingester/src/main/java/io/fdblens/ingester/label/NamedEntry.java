package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.Pattern;
import java.util.List;

/**
 * Something that has an id, and a name to be stored under it. {@link NameTracker} keeps the fields.
 */
abstract class NamedEntry {
  final int id;

  /** The last batch that used it. */
  int usedIn = -1;

  /** Unix seconds. */
  long usedAt;

  /**
   * What {@link #usedAt} was when the name was last stored, or 0 if this labeler has not stored it.
   */
  long givenAt;

  /** A hash of the name as it was last stored, to tell whether it has changed. */
  long fingerprint;

  NamedEntry(int id) {
    this.id = id;
  }

  abstract StoredName name();

  /** The patterns that its definition refers to. */
  abstract List<Pattern> patterns();
}
