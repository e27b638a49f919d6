package io.fdblens.ingester.summary;

import io.fdblens.ingester.source.Bytes;

/**
 * The attempt with the greatest value so far, such as the slowest, which reports show as an
 * example. Its start is in Unix microseconds.
 */
record ExampleAttempt(long value, Bytes id, long start) {
  static final ExampleAttempt NONE = new ExampleAttempt(0, Bytes.of(new byte[16]), 0);

  /** The greater id breaks a tie, as it does when the table merges rows. */
  ExampleAttempt max(long otherValue, Bytes otherId, long otherStart) {
    return isBelow(otherValue, otherId)
        ? new ExampleAttempt(otherValue, otherId.copy(), otherStart)
        : this;
  }

  ExampleAttempt max(ExampleAttempt other) {
    return isBelow(other.value, other.id) ? other : this;
  }

  private boolean isBelow(long otherValue, Bytes otherId) {
    return otherValue > value || (otherValue == value && otherId.compareTo(id) > 0);
  }
}
