package io.fdblens.ingester.decode;

import io.fdblens.ingester.source.Bytes;

/**
 * One write.
 *
 * @param end empty unless it clears more than one key
 * @param value empty for a clear
 * @param checksumBytes how many bytes after the value in the record are derived from it
 */
public record Mutation(MutationType type, Bytes key, Bytes end, Bytes value, int checksumBytes) {
  /** Leaves out the value. */
  @Override
  public String toString() {
    return type.label() + " " + key;
  }
}
