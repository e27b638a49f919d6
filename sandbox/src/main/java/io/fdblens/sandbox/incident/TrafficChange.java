package io.fdblens.sandbox.incident;

/** What one kind of transaction does differently for a while. */
interface TrafficChange {
  TrafficChange NONE = attempt -> {};

  /** Is called after the transaction's own reads and writes, and before its commit. */
  void play(SimulatedAttempt attempt);

  /** Is called first. It must get the read version, or return false to drop the attempt. */
  default boolean begin(SimulatedAttempt attempt) {
    attempt.getVersion(0, 0);
    return true;
  }
}
