package io.fdblens.sandbox.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Servers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tests of one operator, which runs as its own pod under the shipped service account. */
@ExtendWith(Servers.class)
abstract class SharedOperator {
  private static boolean installed;

  LocalKubernetes kubernetes;
  LocalClickHouse clickHouse;
  Tenant tenant;

  static String fixture(String name) {
    return Checkout.file("sandbox/src/test/resources/io/fdblens/sandbox/operator/" + name)
        .toString();
  }

  private static synchronized void install(LocalKubernetes kubernetes) {
    if (!installed) {
      kubernetes.kubectl("apply", "-k", fixture("install"));
      kubernetes.kubectl(
          "-n",
          "fdblens-system",
          "rollout",
          "status",
          "deployment/fdblens-operator",
          "--timeout=3m");
      installed = true;
    }
  }

  @BeforeEach
  void moveIn(LocalKubernetes kubernetes, LocalClickHouse clickHouse) {
    this.kubernetes = kubernetes;
    this.clickHouse = clickHouse;
    install(kubernetes);
    tenant = new Tenant(kubernetes, clickHouse);
  }

  @AfterEach
  void moveOut() {
    tenant.close();
  }

  Pod operatorPod() {
    return kubernetes.client().pods().inNamespace("fdblens-system").list().getItems().get(0);
  }
}
