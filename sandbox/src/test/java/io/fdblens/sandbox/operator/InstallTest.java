package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.NO_PODS;
import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Helm;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Promtool;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.testing.Roles;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Installing, upgrading and losing the operator. Each test has a control plane of its own. */
@ExtendWith(Servers.class)
@Order(1)
class InstallTest {
  private static final String HOME = "fdblens-system";

  private ScratchDirectory scratch;
  private LocalKubernetes kubernetes;

  @BeforeEach
  void startKubernetes() {
    Servers.assume(LocalKubernetes.class);
    scratch = ScratchDirectory.temporary();
    kubernetes = LocalKubernetes.start(scratch.directory("kubernetes").path());
  }

  @AfterEach
  void stopKubernetes() {
    if (kubernetes != null) {
      kubernetes.close();
      scratch.close();
    }
  }

  @Test
  void theChartUpgradesItsCrdAndKeepsToItsNamespaces(LocalClickHouse clickHouse)
      throws IOException {
    Servers.program("helm");
    Helm helm = new Helm(scratch, kubernetes.kubeconfig());
    helm.run("package", Helm.CHART, "--version=2.0.0");
    scratch.run("tar", "xzf", "fdblens-2.0.0.tgz");
    scratch.write(
        "fdblens/files/crd.yaml",
        Files.readString(Path.of(SharedOperatorBase.fixture("loose-crd.yaml"))));
    TeamNamespace unreadable = new TeamNamespace(kubernetes, clickHouse);
    TeamNamespace watched = new TeamNamespace(kubernetes, clickHouse);
    TeamNamespace unwatched = new TeamNamespace(kubernetes, clickHouse);
    String values =
        "--set=watchNamespaces={%s,%s}".formatted(unreadable.namespace, watched.namespace);
    helm.run("install", "fdblens", "./fdblens", "-n", HOME, "--create-namespace", values);
    awaitCrd();

    unwatched.create(unwatched.deadClusterFile(), NO_PODS);
    unreadable.create("sampleRate: {very: high}");
    watched.create(watched.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    assertThat(unreadable.awaitCondition(ConditionType.STALLED, "InvalidSpec").message())
        .contains("spec.sampleRate");
    watched.awaitJob();
    assertThat(unwatched.deployment().get()).isNull();
    assertThat(can("get", "secrets", watched.namespace)).isTrue();
    assertThat(can("list", "secrets", watched.namespace)).isFalse();
    assertThat(can("get", "secrets", unwatched.namespace)).isFalse();

    // The namespace takes the operator's Role with it.
    kubernetes.kubectl("delete", "namespace", watched.namespace, "--timeout=2m");

    helm.run(
        "upgrade",
        "fdblens",
        "fdblens-2.0.0.tgz",
        "-n",
        HOME,
        "--set=watchNamespaces={%s}".formatted(unreadable.namespace));
    // A value that the old CRD let in would not be checked again, so each try has its own.
    AtomicInteger rate = new AtomicInteger(2);
    await()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> unwatched.edit("sampleRate: " + rate.getAndIncrement()))
                    .hasMessageContaining("from 0 to 1"));
    helm.run("uninstall", "fdblens", "-n", HOME);
    assertThat(unwatched.resource().get()).isNotNull();
  }

  @Test
  void withTheChartsDefaultsAResourceNamesOnlyItsSourceAndHoldsNoSchemaLogin() throws IOException {
    Servers.program("helm");
    String users = Roles.usersXml("fleet");
    try (LocalClickHouse clickHouse =
        LocalClickHouse.start(
            scratch.directory("clickhouse").path(),
            LocalClickHouse.Options.defaults().withUsersXml(users))) {
      kubernetes.kubectl("create", "namespace", HOME);
      kubernetes.kubectl(
          "-n",
          HOME,
          "create",
          "secret",
          "generic",
          "schema",
          "--from-literal=username=" + Roles.SCHEMA,
          "--from-literal=password=");
      TeamNamespace team = new TeamNamespace(kubernetes, clickHouse);
      new Helm(scratch, kubernetes.kubeconfig())
          .run(
              "install",
              "fdblens",
              Helm.CHART,
              "-n",
              HOME,
              "--values=" + SharedOperatorBase.fixture("fleet-values.yaml"),
              "--set=networkPolicy.namespaces={%s},defaults.clickhouse.url=%s"
                  .formatted(team.namespace, clickHouse.url()));
      awaitCrd();
      team.secret("login", Map.of("username", Roles.INGESTER, "password", ""));

      team.create(team.capture("wrap-2.fdbkv.gz", "a.gz"), "clickhouse: {}");

      team.awaitReady();
      HistoryQueries history = new HistoryQueries(clickHouse, "fleet");
      await().until(() -> history.value("SELECT count() FROM operations").asLong() == 7_635);
      Pod pod = team.ingester();
      assertThat(pod.getSpec().getImagePullSecrets())
          .containsExactly(new LocalObjectReference("registry"));
      assertThat(pod.getSpec().getContainers().get(0).getImagePullPolicy()).isEqualTo("Always");
      assertThat(pod.getMetadata().getLabels()).containsEntry("cost-centre", "platform");
      assertThat(
              team.client
                  .network()
                  .networkPolicies()
                  .inNamespace(team.namespace)
                  .withName("fdblens-ingester")
                  .get()
                  .getSpec()
                  .getPodSelector()
                  .getMatchLabels())
          .allSatisfy(
              (label, value) ->
                  assertThat(pod.getMetadata().getLabels()).containsEntry(label, value));
    }
  }

  @Test
  void installedFromGitItSurvivesTheLossOfItsLeader(
      LocalClickHouse clickHouse, @TempDir Path directory) throws Exception {
    ScratchDirectory repository = scratch.directory("repository");
    String git = Servers.program("git");
    repository.run(
        "cp", "-R", Checkout.file("crds").toString(), Checkout.file("manifests").toString(), ".");
    repository.run(git, "init", "--initial-branch=main");
    repository.run(git, "add", ".");
    repository.run(
        git,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgSign=false",
        "commit",
        "-m",
        "Add the manifests");
    String base = "file://" + repository.path() + "//manifests/base?ref=main";
    kubernetes.kubectl("apply", "-k", base);
    awaitCrd();
    TeamNamespace team = new TeamNamespace(kubernetes, clickHouse);
    team.create(team.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    team.awaitReason("Unschedulable");
    String job = team.awaitJob().getMetadata().getUid();
    Pod first = operators().get(0);
    assertThat(get(first, "/metrics").body())
        .contains(
            "fdblens_operator_leader 1",
            "fdblens_operator_unready{reason=\"Unschedulable\",resource=\""
                + team.namespace
                + "/orders\"} 1",
            "reconciliations_success")
        .doesNotContainPattern("(?m)^# HELP \\S+ *$");
    Promtool.checkMetrics(directory, get(first, "/metrics").body());

    kubernetes.kubectl("-n", HOME, "scale", "deployment/fdblens-operator", "--replicas=2");
    kubernetes.kubectl(
        "-n", HOME, "rollout", "status", "deployment/fdblens-operator", "--timeout=3m");
    Pod second =
        operators().stream().filter(pod -> !name(pod).equals(name(first))).findFirst().get();
    assertThat(get(second, "/metrics").body()).contains("fdblens_operator_leader 0");

    // A leader that loses its lease exits, and the next one changes nothing that is already right.
    Resource<Lease> lease =
        kubernetes.client().leases().inNamespace(HOME).withName("fdblens-operator");
    int restarts = restarts(first);
    team.patch(lease, "spec: {holderIdentity: someone-else}");
    await()
        .untilAsserted(() -> assertThat(kubernetes.pods().logs(first)).contains("lost the lease"));
    await().until(() -> restarts(first) > restarts);
    team.edit("deletionPolicy: Retain");
    team.awaitReason("Unschedulable");
    assertThat(team.deployment().get().getMetadata().getGeneration()).isOne();
    assertThat(team.job().get().getMetadata().getUid()).isEqualTo(job);
    assertThat(team.events()).noneMatch(event -> event.getReason().equals("DriftCorrected"));

    // An operator whose watch is down fails its liveness probe.
    assertThat(get(second, "/livez").statusCode()).isEqualTo(200);
    kubernetes.kubectl("delete", "validatingadmissionpolicy", "fdblens-keep-crd");
    await()
        .ignoreExceptions()
        .until(() -> kubernetes.kubectl("delete", "crd", "profileanalyzers.fdblens.io") != null);
    await().untilAsserted(() -> assertThat(get(second, "/livez").statusCode()).isEqualTo(503));

    // Deleting the whole install leaves the CRD, and so the resources.
    kubernetes.kubectl("apply", "-k", base);
    awaitCrd();
    await().ignoreExceptions().until(() -> team.create(team.deadClusterFile(), NO_PODS) != null);
    await()
        .untilAsserted(
            () ->
                assertThatThrownBy(
                        () ->
                            kubernetes.kubectl(
                                "delete", "crd", "profileanalyzers.fdblens.io", "--dry-run=server"))
                    .hasMessageContaining("the CRD is kept"));
    assertThatThrownBy(() -> kubernetes.kubectl("delete", "-k", base, "--wait=false"))
        .hasMessageContaining("the CRD is kept");
    assertThat(kubernetes.kubectl("get", "deployments", "-n", HOME))
        .doesNotContain("fdblens-operator");
    assertThat(team.resource().get().isMarkedForDeletion()).isFalse();
  }

  @Test
  void runByHandItKeepsItsHashesForAsLongAsItsKey(LocalClickHouse clickHouse) throws IOException {
    kubernetes.kubectl("apply", "-k", Checkout.file("crds").toString());
    awaitCrd();
    Path withoutNamespace =
        scratch.write(
            "kubeconfig",
            Files.readString(kubernetes.kubeconfig()).replace(", namespace: \"default\"", ""));
    assertThat(withoutNamespace).content().doesNotContain("namespace:");
    TeamNamespace team = new TeamNamespace(kubernetes, clickHouse);
    team.secret("login", Map.of("username", "default", "password", ""));
    team.create(
        team.deadClusterFile(),
        NO_PODS,
        "clickhouse: {url: '%s', database: %s, credentialsSecretRef: {name: login}}"
            .formatted(clickHouse.url(), TeamNamespace.DATABASE));
    String first = hashAfterARun(team, withoutNamespace, 1);

    team.secret("login", Map.of("username", "default", "password", "", "unrelated", "x"));
    assertThat(hashAfterARun(team, withoutNamespace, 2)).isEqualTo(first);

    kubernetes.kubectl("delete", "secret", "fdblens-hash-key");
    assertThat(hashAfterARun(team, withoutNamespace, 3)).isNotEqualTo(first);
  }

  /**
   * The edit does not change the ingester. Its new generation shows when the operator has acted.
   */
  private String hashAfterARun(TeamNamespace team, Path kubeconfig, int run) {
    team.edit("bufferSize: %dM".formatted(run));
    try (Child operator =
        Checkout.fdblens(
            scratch.newLog("operator"),
            Map.of("KUBECONFIG", kubeconfig.toString()),
            "operator",
            "--image=fdblens")) {
      operator.awaitReady("the operator", () -> operator.output().contains("Watching"));
      team.awaitReason("Unschedulable");
      return ObjectLabels.annotation(team.deployment().get(), ObjectLabels.HASH);
    }
  }

  private void awaitCrd() {
    await().ignoreExceptions().until(() -> kubernetes.kubectl("get", "profileanalyzers") != null);
  }

  private boolean can(String verb, String resource, String namespace) {
    return kubernetes
        .kubectl(
            "auth",
            "can-i",
            "--list",
            "-n",
            namespace,
            "--as=system:serviceaccount:" + HOME + ":fdblens-operator")
        .lines()
        .anyMatch(line -> line.startsWith(resource + " ") && line.contains(verb));
  }

  private List<Pod> operators() {
    return SharedOperatorBase.operatorPods(kubernetes);
  }

  private int restarts(Pod pod) {
    return kubernetes
        .client()
        .resource(pod)
        .get()
        .getStatus()
        .getContainerStatuses()
        .get(0)
        .getRestartCount();
  }

  private static String name(Pod pod) {
    return pod.getMetadata().getName();
  }

  private HttpResponse<String> get(Pod pod, String path) {
    return SharedOperatorBase.get(kubernetes, pod, path);
  }
}
