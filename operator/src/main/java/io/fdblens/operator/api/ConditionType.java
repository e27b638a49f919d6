package io.fdblens.operator.api;

/** The conditions of a resource. docs/resource.md says when each is true. */
public enum ConditionType {
  READY("Ready"),
  RECONCILING("Reconciling"),
  STALLED("Stalled"),
  SCHEMA("SchemaReady"),
  INGESTER("IngesterReady"),
  PROFILING("ProfilingConfigured"),
  HISTORY("HistoryComplete");

  private final String text;

  ConditionType(String text) {
    this.text = text;
  }

  @Override
  public String toString() {
    return text;
  }
}
