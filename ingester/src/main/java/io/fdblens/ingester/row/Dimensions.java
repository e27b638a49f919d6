package io.fdblens.ingester.row;

import io.fdblens.ingester.source.Bytes;
import java.util.function.UnaryOperator;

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

  /** It is looked up several times for each attempt, so it leaves out what seldom varies. */
  @Override
  public int hashCode() {
    return (shape * 0x9e3779b9 + name) * 31 + tenant.hashCode() + Long.hashCode(datacenter.head());
  }

  /** With the datacenter and the tenant changed. */
  Dimensions with(UnaryOperator<Bytes> change) {
    return new Dimensions(
        shape, name, priority, change.apply(datacenter), change.apply(tenant), sampleRate);
  }
}
