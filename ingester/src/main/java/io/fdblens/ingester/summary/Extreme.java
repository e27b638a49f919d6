package io.fdblens.ingester.summary;

import io.fdblens.ingester.source.Bytes;

/** The attempt with the greatest value so far, and its start in Unix microseconds. */
record Extreme(long value, Bytes id, long start) {
  static final Extreme NOBODY = new Extreme(0, Bytes.of(new byte[16]), 0);

  /** The greater id breaks a tie, as it does when the table merges rows. */
  Extreme max(long otherValue, Bytes otherId, long otherStart) {
    return isBelow(otherValue, otherId)
        ? new Extreme(otherValue, otherId.copy(), otherStart)
        : this;
  }

  Extreme max(Extreme other) {
    return isBelow(other.value, other.id) ? other : this;
  }

  private boolean isBelow(long otherValue, Bytes otherId) {
    return otherValue > value || (otherValue == value && otherId.compareTo(id) > 0);
  }
}
