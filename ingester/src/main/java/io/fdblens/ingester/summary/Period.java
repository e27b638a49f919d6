package io.fdblens.ingester.summary;

/** The accesses of one kind in one bucket, among which keys are compared. In seconds. */
record Period(Kind kind, int step, long bucket) {
  Period previous() {
    return new Period(kind, step, bucket - step);
  }
}
