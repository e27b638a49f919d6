package io.fdblens.sandbox.pods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Servers;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Servers.class)
class PodRunnerTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final LocalKubernetes kubernetes;
  private final String namespace;

  PodRunnerTest(LocalKubernetes kubernetes) {
    this.kubernetes = kubernetes;
    this.namespace = kubernetes.newNamespace();
  }

  @Test
  void aJobWaitsForItsSecretThenRunsWithItsVolumesAndReportsItsEnd() {
    create("job.yaml");
    awaitPod(
        status ->
            status.getState().getWaiting() != null
                && status.getState().getWaiting().getReason().equals("CreateContainerConfigError"));
    kubectl("create", "secret", "generic", "login", "--from-literal=user=ada");

    Pod pod = awaitPod(status -> status.getState().getTerminated() != null);
    var end = pod.getStatus().getContainerStatuses().get(0).getState().getTerminated();
    assertThat(end.getExitCode()).isEqualTo(3);
    assertThat(end.getMessage())
        .isEqualTo("hello ada --listen=" + kubernetes.pods().address(pod, 8080) + "\n")
        .contains("=127.0.0.1:");
    kubectl("wait", "--for=condition=Failed", "job/once");
  }

  @Test
  void aDeploymentRunsUnderItsServiceAccountIsRestartedAndStopsGracefully() {
    create("deployment.yaml");
    kubectl("rollout", "status", "deployment/server");
    Pod pod = awaitPod(ContainerStatus::getReady);
    String kubeconfig = awaitLogLines(pod, 1).get(0);
    assertThatThrownBy(() -> kubectl("--kubeconfig", kubeconfig, "get", "secrets"))
        .hasMessageContaining("system:serviceaccount:" + namespace + ":default\" cannot list");

    kubernetes.pods().kill(pod);
    pod = awaitPod(status -> status.getRestartCount() == 1 && status.getReady());
    var last = pod.getStatus().getContainerStatuses().get(0).getLastState();
    assertThat(last.getTerminated().getExitCode()).isEqualTo(137);

    awaitLogLines(pod, 2);
    kubectl("delete", "deployment/server", "--cascade=foreground");
    assertThat(pods()).isEmpty();
    assertThat(kubernetes.pods().logs(pod)).endsWith("stopping\n");
  }

  private void create(String file) {
    kubernetes.client().load(getClass().getResourceAsStream(file)).inNamespace(namespace).create();
  }

  private void kubectl(String... arguments) {
    kubernetes.kubectl(ObjectArrays.concat("-n=" + namespace, arguments));
  }

  private List<Pod> pods() {
    return kubernetes.client().pods().inNamespace(namespace).list().getItems();
  }

  /** With no probe a container is ready at once, perhaps before its shell has set the trap. */
  private List<String> awaitLogLines(Pod pod, int count) {
    return await()
        .atMost(PATIENCE)
        .until(() -> kubernetes.pods().logs(pod).lines().toList(), lines -> lines.size() == count);
  }

  private Pod awaitPod(Predicate<ContainerStatus> wanted) {
    return await()
        .atMost(PATIENCE)
        .until(
            this::pods,
            pods ->
                pods.size() == 1
                    && pods.get(0).getStatus().getContainerStatuses().stream().anyMatch(wanted))
        .get(0);
  }
}
