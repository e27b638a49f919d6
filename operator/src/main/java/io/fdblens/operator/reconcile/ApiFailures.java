package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.operator.status.CheckResult;
import java.util.Set;

/** Puts the API server's refusals into words. */
final class ApiFailures {
  private static final Set<Integer> REFUSAL_CODES = Set.of(400, 403, 413, 422);

  private ApiFailures() {}

  /** Whether trying again with the same request is pointless. */
  static boolean isRefusal(KubernetesClientException e) {
    return REFUSAL_CODES.contains(e.getCode());
  }

  static CheckResult explain(KubernetesClientException e) {
    return CheckResult.failed(
        "ObjectRefused",
        "Kubernetes said: "
            + (e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage()));
  }
}
