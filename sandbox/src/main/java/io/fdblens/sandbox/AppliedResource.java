package io.fdblens.sandbox;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.core.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One ProfileAnalyzer in the default namespace, handled as a user would with kubectl. */
public record AppliedResource(LocalKubernetes kubernetes, String name) {
  public static final String OPERATOR_NAMESPACE = "fdblens-system";

  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  /** Installs the shipped manifests. */
  public static void installOperator(LocalKubernetes kubernetes) {
    kubernetes.kubectl("apply", "--kustomize", Checkout.file("manifests/base").toString());
    kubernetes.kubectl("wait", "--for=condition=Established", "crd/profileanalyzers.fdblens.io");
  }

  /** The Ready condition, which is Unknown while the status is about an older generation. */
  public Condition ready() {
    var client = kubernetes.client();
    var resource =
        client
            .genericKubernetesResources("fdblens.io/v1alpha1", "ProfileAnalyzer")
            .inNamespace("default")
            .withName(name)
            .require();
    List<Map<String, Object>> conditions = resource.get("status", "conditions");
    return Stream.ofNullable(conditions)
        .flatMap(List::stream)
        .map(fields -> client.getKubernetesSerialization().convertValue(fields, Condition.class))
        .filter(condition -> condition.getType().equals("Ready"))
        .filter(
            ready -> resource.getMetadata().getGeneration().equals(ready.getObservedGeneration()))
        .findAny()
        .orElseGet(
            () ->
                new ConditionBuilder()
                    .withStatus("Unknown")
                    .withReason("NotObserved")
                    .withMessage("The operator has not reported on this generation")
                    .build());
  }

  public boolean isReady() {
    return ready().getStatus().equals("True");
  }

  public void awaitReady() {
    if (!Wait.until(TIMEOUT, this::isReady)) {
      throw new Problem("NotReady", name + " is not Ready: " + ready().getMessage());
    }
  }

  /** Merges JSON into the spec. */
  public void patch(String spec) {
    kubernetes.kubectl(
        "patch", "profileanalyzer", name, "--type=merge", "-p={\"spec\":" + spec + "}");
  }

  public Pod ingester() {
    return onlyPod("default", name + "-ingester-");
  }

  public Pod operator() {
    return onlyPod(OPERATOR_NAMESPACE, "fdblens-operator-");
  }

  private Pod onlyPod(String namespace, String stem) {
    return kubernetes.client().pods().inNamespace(namespace).list().getItems().stream()
        .filter(pod -> pod.getMetadata().getName().startsWith(stem) && !pod.isMarkedForDeletion())
        .findFirst()
        .orElseThrow(() -> new Problem("NoPod", "Found no pod " + namespace + "/" + stem + "*"));
  }
}
