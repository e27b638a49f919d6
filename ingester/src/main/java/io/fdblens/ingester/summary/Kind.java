package io.fdblens.ingester.summary;

import java.util.stream.Stream;

/** The kinds of row in the summaries table, with the codes that its {@code kind} column has. */
public enum Kind {
  CHECKPOINT(1),
  GAP(2),
  SETTINGS(3),
  NAME(4),
  OPERATION(10),
  MUTATION(11),
  ATTEMPT(12),
  CONFLICT(13),
  SYMPTOM(14),
  START(15),
  BLAME(20),
  READ(31),
  SCAN(32),
  WRITE(33);

  final int code;

  Kind(int code) {
    this.code = code;
  }

  boolean isOfKeys() {
    return this == READ || this == SCAN || this == WRITE;
  }

  public static Kind of(int code) {
    return Stream.of(values()).filter(kind -> kind.code == code).findAny().orElseThrow();
  }
}
