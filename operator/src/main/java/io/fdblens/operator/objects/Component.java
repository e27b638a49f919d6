package io.fdblens.operator.objects;

import com.google.common.base.Ascii;

/** The kinds of pod that the operator starts. Each prints as its label's value. */
public enum Component {
  INGESTER,
  /** The Job that changes a cluster's profiling settings, in the resource's namespace. */
  PROFILING,
  /** The Job that turns profiling off from the operator's namespace. */
  CLEANUP;

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
