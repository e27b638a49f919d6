package io.fdblens.sandbox.pods;

/** Thrown if a container cannot start yet. It has the reason that a kubelet would give. */
final class CannotStart extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final String reason;

  CannotStart(String reason, String message) {
    super(message);
    this.reason = reason;
  }
}
