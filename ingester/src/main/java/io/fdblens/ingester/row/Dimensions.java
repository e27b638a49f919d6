package io.fdblens.ingester.row;

import io.fdblens.ingester.source.Bytes;

/**
 * What all of an attempt's operations have in common, and summaries are grouped by. It holds no
 * view of a record, so it may be kept.
 *
 * @param name the id of the transaction's name, or 0
 * @param sampleRate 0 if it is unknown
 */
public record Dimensions(
    int shape, int name, int priority, Bytes datacenter, Bytes tenant, double sampleRate) {
  public static final Dimensions NONE = new Dimensions(0, 0, 0, Bytes.EMPTY, Bytes.EMPTY, 0);

  /**
   * It is looked up several times for each attempt, so it leaves out the fields that seldom vary.
   */
  @Override
  public int hashCode() {
    return (shape * 0x9e3779b9 + name) * 31 + tenant.hashCode();
  }

  Dimensions copy() {
    return new Dimensions(shape, name, priority, datacenter.copy(), tenant.copy(), sampleRate);
  }
}
