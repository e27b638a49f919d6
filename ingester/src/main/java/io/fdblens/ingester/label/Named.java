package io.fdblens.ingester.label;

import io.fdblens.ingester.pattern.Pattern;
import java.util.List;

/** Something that has an id, and a name to be stored under it. {@link NameLog} keeps the fields. */
abstract class Named {
  final int id;

  /** The last batch that used it. */
  int usedIn = -1;

  /** Unix seconds. */
  long usedAt;

  /** Its last use when it was last stored, or 0 if this labeler has not had it stored. */
  long givenAt;

  /** Of the name as it was last stored. */
  long fingerprint;

  Named(int id) {
    this.id = id;
  }

  abstract Name name();

  /** The patterns that its definition refers to. */
  abstract List<Pattern> patterns();
}
