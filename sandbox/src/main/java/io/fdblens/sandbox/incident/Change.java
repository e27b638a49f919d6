package io.fdblens.sandbox.incident;

/** What one kind of transaction does differently for a while. */
interface Change {
  Change NONE = call -> {};

  /** Comes after the transaction's own reads and writes, and before its commit. */
  void play(Call call);

  /** Comes first. It must get the read version, or return false to drop the attempt. */
  default boolean begin(Call call) {
    call.getVersion(0, 0);
    return true;
  }
}
