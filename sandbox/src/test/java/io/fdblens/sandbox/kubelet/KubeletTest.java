package io.fdblens.sandbox.kubelet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.TemplateFiles;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The image as real pods, at the restricted Pod Security level. sandbox/kubelet/test runs it. */
class KubeletTest {
  private static final Path HOME = Path.of(System.getProperty("kubelet.home"));

  private static LocalKubernetes kubernetes;
  private static LocalClickHouse clickHouse;
  private static RealNode node;

  @BeforeAll
  static void install() {
    clickHouse = LocalClickHouse.start(HOME.resolve("clickhouse"));
    kubernetes = LocalKubernetes.startControlPlane(HOME.resolve("kubernetes"));
    node = new RealNode(kubernetes, new ScratchDirectory(HOME.resolve("node")));
    node.forward(8123, clickHouse.url());
    kubernetes.kubectl(
        "label", "namespace/default", "pod-security.kubernetes.io/enforce=restricted");
    AppliedResource.installOperator(kubernetes);
    kubernetes.kubectl(
        "patch",
        "deployment/fdblens-operator",
        "--namespace=" + AppliedResource.OPERATOR_NAMESPACE,
        "--patch-file="
            + Checkout.file(
                "sandbox/src/test/resources/io/fdblens/sandbox/kubelet/never-pull.yaml"));
  }

  @AfterAll
  static void stop() {
    new ScratchDirectory(HOME)
        .write("events", kubernetes.kubectl("get", "events,pods", "--all-namespaces"));
    kubernetes.close();
    clickHouse.close();
  }

  @Test
  void aCaptureIsStoredOnceThroughAnEditAndTheLossOfBothPods() {
    kubernetes.apply(
        TemplateFiles.fill(
            getClass(), "captures.yaml", Map.of("CAPTURES", Checkout.file("captures"))));
    AppliedResource analyzer =
        apply("recorded", "capture: {claimName: captures, path: wrap-2.fdbkv.gz}");
    HistoryQueries history = new HistoryQueries(clickHouse, "recorded");
    eventually(() -> history.value("SELECT count() FROM operations").asLong() == 7_635);

    kill(analyzer.ingester());
    kill(analyzer.operator());
    String before = analyzer.ingester().getMetadata().getName();
    analyzer.patch("{\"prefixes\": [\"/users\"]}");
    analyzer.awaitReady();
    assertThat(analyzer.ingester().getMetadata().getName()).isNotEqualTo(before);

    delete(analyzer);
    assertThat(history.value("SELECT count() FROM operations").asLong()).isEqualTo(7_635);
  }

  @Test
  void aLiveClusterIsProfiledRelabelledAndTurnedOff() {
    Servers.assume(LocalFoundationDb.class);
    try (var cluster =
            LocalFoundationDb.startOn(LocalKubernetes.SERVICE_ADDRESS, HOME.resolve("fdb"));
        Child shop = ShopCommand.start(new ScratchDirectory(HOME), cluster, "--rate=30")) {
      String source = "clusterFile: {connectionString: '%s'}\n  sampleRate: 0.25";
      AppliedResource analyzer = apply("live", source.formatted(cluster.connectionString()));
      eventually(() -> cluster.fdbcli("profile client get").contains("0.25"));
      HistoryQueries history = new HistoryQueries(clickHouse, "live");
      eventually(() -> history.newest() > 0);

      analyzer.patch("{\"prefixes\": [\"/users\"]}");
      eventually(
          () ->
              history.value("SELECT countIf(key_prefix = '/users') FROM operations").asLong() > 0);

      kill(analyzer.ingester());
      long killed = Instant.now().getEpochSecond();
      eventually(() -> history.newest() > killed);
      assertThat(
              history
                  .value("SELECT count() - uniqExact(transaction_id) FROM transactions")
                  .asLong())
          .isZero();
      assertThat(shop.process().isAlive()).isTrue();

      delete(analyzer);
      eventually(() -> cluster.fdbcli("profile client get").contains("set to 0.000000"));
    }
  }

  private AppliedResource apply(String name, String source) {
    kubernetes.apply(
        TemplateFiles.fill(getClass(), "analyzer.yaml", Map.of("NAME", name, "SOURCE", source)));
    AppliedResource analyzer = new AppliedResource(kubernetes, name);
    analyzer.awaitReady();
    return analyzer;
  }

  private static void kill(Pod pod) {
    ContainerStatus before = container(pod);
    node.kill(before.getContainerID());
    eventually(
        () -> {
          ContainerStatus now = container(kubernetes.client().resource(pod).get());
          return now.getRestartCount() > before.getRestartCount() && now.getReady();
        });
  }

  private static void delete(AppliedResource analyzer) {
    kubernetes.kubectl("delete", "profileanalyzer", analyzer.name(), "--timeout=2m");
    eventually(() -> kubernetes.client().pods().inNamespace("default").list().getItems().isEmpty());
  }

  private static ContainerStatus container(Pod pod) {
    return pod.getStatus().getContainerStatuses().get(0);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofSeconds(1)).until(condition);
  }
}
