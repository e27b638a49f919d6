package io.fdblens.core;

/**
 * The problems that lie in what the user gave. A command exits with 2 for these, and else with 1.
 */
public enum BadInput {
  USAGE("InvalidUsage"),
  SPEC("InvalidSpec"),
  SIZE("InvalidSize"),
  URL("InvalidUrl"),
  FILE("InvalidFile"),
  CAPTURE("InvalidCapture"),
  CLUSTER_FILE("InvalidClusterFile"),
  KUBECONFIG("InvalidKubeconfig"),
  CA("InvalidCa"),
  MASK_KEY("InvalidMaskKey");

  private final String reason;

  BadInput(String reason) {
    this.reason = reason;
  }

  /** As it stands in a status. */
  public String reason() {
    return reason;
  }
}
