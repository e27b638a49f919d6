package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.operator.status.Verdict;
import java.util.Set;

/** Puts the API server's refusals into words. */
final class ApiFailures {
  private static final Set<Integer> LASTING = Set.of(400, 403, 413, 422);

  private ApiFailures() {}

  /** Whether trying again with the same request is pointless. */
  static boolean isRefusal(KubernetesClientException e) {
    return LASTING.contains(e.getCode());
  }

  static Verdict explain(KubernetesClientException e) {
    return Verdict.failed(
        "ObjectRefused",
        "Kubernetes said: "
            + (e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage()));
  }
}
