package io.fdblens.sandbox.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Servers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The base of tests that share one operator, which runs as a pod under the shipped service account.
 */
@ExtendWith(Servers.class)
abstract class SharedOperatorBase {
  private static boolean installed;

  LocalKubernetes kubernetes;
  LocalClickHouse clickHouse;
  TeamNamespace team;

  static String fixture(String name) {
    return Checkout.file("sandbox/src/test/resources/io/fdblens/sandbox/operator/" + name)
        .toString();
  }

  /** Installs an operator that polls more often and gives up sooner than the shipped one. */
  static void apply(LocalKubernetes kubernetes) {
    kubernetes.kubectl("apply", "-k", fixture("install"));
    kubernetes.kubectl(
        "-n", "fdblens-system", "rollout", "status", "deployment/fdblens-operator", "--timeout=3m");
  }

  private static synchronized void install(LocalKubernetes kubernetes) {
    if (!installed) {
      apply(kubernetes);
      installed = true;
    }
  }

  @BeforeEach
  void createNamespace(LocalKubernetes kubernetes, LocalClickHouse clickHouse) {
    this.kubernetes = kubernetes;
    this.clickHouse = clickHouse;
    install(kubernetes);
    team = new TeamNamespace(kubernetes, clickHouse);
  }

  @AfterEach
  void deleteResource() {
    team.close();
  }

  Pod operatorPod() {
    return operatorPods(kubernetes).get(0);
  }

  static List<Pod> operatorPods(LocalKubernetes kubernetes) {
    return kubernetes
        .client()
        .pods()
        .inNamespace(AppliedResource.OPERATOR_NAMESPACE)
        .withLabel(ObjectLabels.COMPONENT, "operator")
        .list()
        .getItems();
  }

  static HttpResponse<String> get(LocalKubernetes kubernetes, Pod pod, String path) {
    URI uri = URI.create("http://" + kubernetes.pods().address(pod, 8080) + path);
    return HttpClient.newHttpClient()
        .sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .join();
  }
}
