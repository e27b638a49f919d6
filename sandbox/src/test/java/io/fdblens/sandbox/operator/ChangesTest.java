package io.fdblens.sandbox.operator;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static io.fdblens.sandbox.operator.TeamNamespace.NO_PODS;
import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static io.fdblens.sandbox.operator.TeamNamespace.awaitGone;
import static io.fdblens.sandbox.operator.TeamNamespace.awaitPresent;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.ServerInfo;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.StatementAdapter;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.objects.Component;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.testing.TestingProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** How the objects follow changes. The pods stay unscheduled, which keeps these tests cheap. */
@Execution(ExecutionMode.CONCURRENT)
class ChangesTest extends SharedOperatorBase {
  private String hash() {
    return ObjectLabels.annotation(awaitPresent(team.deployment()), ObjectLabels.HASH);
  }

  private String awaitNewHash(String old) {
    return await().until(this::hash, hash -> !hash.equals(old));
  }

  private PodSpec ingesterSpec() {
    return awaitPresent(team.deployment()).getSpec().getTemplate().getSpec();
  }

  @Test
  void onlyTheKeysThatItNamesRestartTheIngester() {
    team.create(
        "clusterFile: {configMapKeyRef: {name: config, key: cluster-file}}",
        "foundationDB: {tls: {secretName: tls}}",
        NO_PODS);
    assertThat(team.awaitReason("ConfigMapNotFound").message()).contains("ConfigMap config");
    team.configMap("config", Map.of("cluster-file", ""));
    team.awaitReason("KeyNotFound");
    team.configMap("config", Map.of("cluster-file", "10.0.0.1:4500"));
    assertThat(team.awaitReason("InvalidClusterFile").message())
        .contains("description:id@host:port");
    team.configMap("config", Map.of("cluster-file", team.deadCluster()));
    team.secret("tls", Map.of("tls.crt", "1", "tls.key", "1", "ca.crt", "1"));
    String first = hash();
    assertThat(ingesterSpec().getContainers().get(0).getEnv())
        .extracting(EnvVar::getName)
        .contains("FDB_TLS_CERTIFICATE_FILE", "FDB_TLS_KEY_FILE", "FDB_TLS_CA_FILE");

    team.configMap(
        "config", Map.of("cluster-file", "# a comment\n" + team.deadCluster(), "other", "x"));
    team.secret("tls", Map.of("tls.crt", "1", "tls.key", "1", "ca.crt", "1", "other", "x"));
    team.edit("deletionPolicy: Retain");
    team.awaitReason("Unschedulable");
    assertThat(hash()).isEqualTo(first);

    team.secret("tls", Map.of("tls.crt", "2", "tls.key", "2", "ca.crt", "1"));
    String second = awaitNewHash(first);
    team.configMap("config", Map.of("cluster-file", team.deadCluster() + ",127.0.0.1:2"));
    String third = awaitNewHash(second);
    team.edit("capture_mutation_values: true");
    awaitNewHash(third);
    assertThat(team.events()).extracting(Event::getReason).doesNotContain("DriftCorrected");
  }

  @Test
  void aNewRateReplacesTheJobAndLeavesTheIngester() {
    team.create(team.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    team.awaitJob();
    Pod before = team.ingester();
    team.edit("sampleRate: 0.5");
    await()
        .until(
            () -> {
              assertThat(team.pods(Component.PROFILING)).hasSizeLessThan(2);
              var job = team.job().get();
              return job != null
                  && ObjectLabels.annotation(job, ObjectLabels.SETTINGS)
                      .contains("--sample-rate=0.5");
            });
    assertThat(team.ingester().getMetadata().getUid()).isEqualTo(before.getMetadata().getUid());
    assertThat(team.awaitEvent("HighSampleRate").getType()).isEqualTo("Warning");

    team.edit("sampleRate: null");
    awaitGone(team.job());
    assertThat(team.resource().get().getFinalizers()).isEmpty();
  }

  @Test
  void handEditsArePutBackUnlessSuspended() {
    team.create(team.deadClusterFile(), NO_PODS);
    PodSpec wanted = ingesterSpec();
    kubernetes.kubectl(
        "-n", team.namespace, "set", "env", "deployment/orders-ingester", "ADDED=by-hand");
    team.awaitEvent("DriftCorrected");
    assertThat(ingesterSpec()).isEqualTo(wanted);

    team.patch(team.deployment(), "metadata: {labels: {fdblens.io/analyzer: null}}");
    await()
        .untilAsserted(
            () ->
                assertThat(team.deployment().get().getMetadata().getLabels())
                    .containsKey(ObjectLabels.ANALYZER));
    team.deployment().delete();
    assertThat(ingesterSpec()).isEqualTo(wanted);

    team.edit("suspend: true");
    team.awaitReason("Suspended");
    team.patch(team.deployment(), "spec: {replicas: 0}");
    team.awaitCondition(ConditionType.INGESTER, "Starting");
    assertThat(team.deployment().get().getSpec().getReplicas()).isZero();
    team.edit("suspend: false");
    await()
        .untilAsserted(() -> assertThat(team.deployment().get().getSpec().getReplicas()).isOne());
  }

  @Test
  void theSchemaOfASuspendedResourceIsUpgradedOnlyOnceItResumes(LocalClickHouse clickHouse) {
    new HistoryQueries(clickHouse, "system").query("CREATE DATABASE suspended");
    HistoryQueries released = new HistoryQueries(clickHouse, "suspended");
    released.query(Sql.load("core/schema/versions"));
    Schema.statements(
            "001", new StatementAdapter(Topology.SINGLE, new ServerInfo(false, false, 2607, true)))
        .forEach(released::query);
    released.query("INSERT INTO schema_versions (version, topology) VALUES (1, 'one server')");
    String version = "SELECT max(version) FROM schema_versions";

    team.create(
        team.deadClusterFile(),
        NO_PODS,
        "suspend: true",
        "clickhouse: {url: '%s', database: suspended}".formatted(clickHouse.url()));
    team.awaitCondition(ConditionType.SCHEMA, "NotUpgraded");
    assertThat(released.value(version).asInt()).isEqualTo(1);

    team.edit("suspend: false");
    team.awaitCondition(ConditionType.SCHEMA, "Current");
    assertThat(released.value(version).asInt()).isEqualTo(Schema.VERSION);
  }

  @Test
  void aSlowMigrationIsNotTakenForAServerThatDoesNotAnswer() {
    CountDownLatch seen = new CountDownLatch(1);
    try (TestingProxy slow =
        new TestingProxy(
            request -> {
              if (!request.body().contains("CREATE DATABASE")) {
                return request.forward(clickHouse.url());
              }
              var unused = awaitUninterruptibly(seen, Duration.ofMinutes(3));
              return TestingProxy.Reply.NONE;
            })) {
      team.create(
          team.deadClusterFile(),
          NO_PODS,
          "clickhouse: {url: '%s', database: slow}".formatted(slow.url()));
      team.awaitCondition(ConditionType.SCHEMA, "Migrating");
      seen.countDown();
    }
  }

  @Test
  void aRolloutRestartIsNotUndone() {
    team.create(team.deadClusterFile(), NO_PODS);
    hash();
    kubernetes.kubectl("-n", team.namespace, "rollout", "restart", "deployment/orders-ingester");
    team.edit("deletionPolicy: Retain");
    team.awaitReason("Unschedulable");
    assertThat(team.deployment().get().getMetadata().getGeneration()).isEqualTo(2);
    assertThat(team.events()).extracting(Event::getReason).doesNotContain("DriftCorrected");
  }

  @Test
  void podSettingsReachThePodAndTheServersDefaultsCauseNoRewrite() {
    kubernetes.kubectl("-n", team.namespace, "create", "serviceaccount", "mesh");
    team.create(
        team.deadClusterFile(),
        """
        pod:
          nodeSelector: {disk: none}
          labels: {team: shop, fdblens.io/analyzer: other}
          resources: {limits: {cpu: 0.5, memory: 1024Mi}}
          env: [{name: JAVA_OPTS, value: -Xmx512m}]
          tolerations: [{key: spot, operator: Exists}]
          imagePullSecrets: [{name: registry}]
          serviceAccountName: mesh
        """);
    Pod pod = team.ingester();
    assertThat(pod.getMetadata().getLabels())
        .containsEntry("team", "shop")
        .containsEntry(ObjectLabels.ANALYZER, "orders");
    assertThat(pod.getSpec().getImagePullSecrets())
        .extracting(LocalObjectReference::getName)
        .containsExactly("registry");
    assertThat(pod.getSpec().getServiceAccountName()).isEqualTo("mesh");
    assertThat(pod.getSpec().getTolerations()).extracting(Toleration::getKey).contains("spot");
    assertThat(pod.getSpec().getVolumes())
        .as("no API token")
        .allMatch(volume -> volume.getProjected() == null);
    Container container = pod.getSpec().getContainers().get(0);
    assertThat(container.getResources().getLimits().get("memory")).hasToString("1Gi");
    assertThat(container.getEnv()).contains(new EnvVar("JAVA_OPTS", "-Xmx512m", null));

    assertThat(team.awaitReason("Unschedulable").message()).contains(pod.getMetadata().getName());
    team.edit("deletionPolicy: Retain");
    team.awaitReason("Unschedulable");
    Deployment deployment = team.deployment().get();
    assertThat(deployment.getMetadata().getGeneration()).isOne();
    assertThat(deployment.getMetadata().getLabels())
        .as("Argo CD would prune it")
        .doesNotContainKey("app.kubernetes.io/instance");
    assertThat(deployment.hasOwnerReferenceFor(team.resource().get())).isTrue();
  }

  @Test
  void whatOnlyTheOperatorCanSeeIsWrongStallsTheResource() {
    team.create(team.deadClusterFile(), "pod: {tolerations: [{tolerationSeconds: soon}]}");
    assertThat(team.awaitCondition(ConditionType.STALLED, "InvalidSpec").message())
        .contains("spec.pod.tolerations");
    team.edit("pod: {tolerations: null, labels: {'not a key': x}}");
    assertThat(team.awaitCondition(ConditionType.STALLED, "ObjectRefused").message())
        .contains("not a key");
    team.edit("pod: {labels: null, securityContext: {runAsUser: 0}}");
    assertThat(team.awaitCondition(ConditionType.STALLED, "PodRefused").message())
        .contains("PodSecurity");
    team.edit("pod: {securityContext: null, image: 'missing:1'}");
    assertThat(team.awaitCondition(ConditionType.STALLED, "ImagePullFailed").message())
        .contains("missing:1");
    team.edit("pod: {image: null, env: [{name: JAVA_OPTS, value: -XX:+NoSuchOption}]}");
    assertThat(team.awaitCondition(ConditionType.STALLED, "Crashed").message())
        .contains("kubectl logs");
  }

  @Test
  void anotherOwnersDeploymentIsLeftAlone() {
    kubernetes.kubectl(
        "-n",
        team.namespace,
        "create",
        "deployment",
        "orders-ingester",
        "--image=theirs",
        "--replicas=0");
    team.create(team.deadClusterFile(), NO_PODS);
    team.awaitReason("NameTaken");
    assertThat(ingesterSpec().getContainers().get(0).getImage()).isEqualTo("theirs");
  }

  @Test
  void anUpgradingClusterGetsBothClientLibraries() {
    team.create("clusterFile: {foundationDBClusterRef: {name: db}}", NO_PODS);
    team.awaitReason("FoundationDBClusterNotFound");
    kubernetes.kubectl("apply", "-f", fixture("foundationdbcluster-crd.yaml"));
    var cluster =
        new GenericKubernetesResourceBuilder()
            .withApiVersion("apps.foundationdb.org/v1beta2")
            .withKind("FoundationDBCluster")
            .withMetadata(team.named("db"))
            .build();
    await()
        .ignoreExceptions()
        .until(() -> team.client.resource(cluster).create(), Objects::nonNull);
    team.awaitReason("FoundationDBClusterNotReady");

    team.patch(
        team.client.resource(cluster),
        "{spec: {version: 7.1.67}, status: {runningVersion: 7.1.67, connectionString: '%s'}}"
            .formatted(team.deadCluster()));
    String before = hash();
    team.patch(team.client.resource(cluster), "spec: {version: 7.4.5}");
    awaitNewHash(before);
    assertThat(ingesterSpec().getInitContainers())
        .extracting(Container::getImage)
        .containsExactly(
            "foundationdb/fdb-kubernetes-monitor:7.4.5",
            "foundationdb/fdb-kubernetes-monitor:7.3.79",
            "foundationdb/fdb-kubernetes-monitor:7.1.67");

    // The layout of FoundationDB's operator, which keeps the CA in the cluster's ConfigMap.
    team.secret("tls", Map.of("cert.pem", "1", "key.pem", "1"));
    team.edit("foundationDB: {tls: {secretName: tls}}");
    assertThat(team.awaitReason("ConfigMapNotFound").message()).contains("db-config");
    team.configMap("db-config", Map.of("ca-file", "1"));
    team.awaitReason("Unschedulable");
    assertThat(ingesterSpec().getVolumes().toString())
        .contains("key=cert.pem", "key=key.pem", "key=ca-file");
  }

  @Test
  void aServerThatNeverAnswersHoldsUpNobody() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        TeamNamespace other = new TeamNamespace(kubernetes, clickHouse)) {
      team.create(
          team.deadClusterFile(),
          NO_PODS,
          "sampleRate: 0.01",
          "clickhouse: {url: 'http://127.0.0.1:%d'}".formatted(silent.getLocalPort()));
      other.create(other.deadClusterFile(), NO_PODS);
      other.awaitCondition(ConditionType.SCHEMA, "Current");
      String before = hash();
      team.edit("prefixes: [/a]");
      awaitNewHash(before);
      team.awaitReason("ClickHouseUnreachable");
      team.awaitCondition(ConditionType.PROFILING, "WaitingForIngester");
      assertThat(team.job().get()).as("nowhere to store the profiles").isNull();
    }
  }

  @Test
  void theHolderKeepsItsNameAndItsDatabaseWhenAnOlderResourceIsEditedToCollide() {
    team.create(team.deadClusterFile(), NO_PODS);
    team.awaitReason("Unschedulable");
    // Creation times are whole seconds.
    await().pollDelay(Duration.ofSeconds(1)).until(() -> true);
    try (TeamNamespace holder = new TeamNamespace(kubernetes, clickHouse)) {
      holder.create(holder.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
      String job = holder.awaitJob().getMetadata().getUid();
      String pod = holder.ingester().getMetadata().getUid();

      team.edit("clusterName: " + holder.namespace + "/orders");
      assertThat(team.awaitCondition(ConditionType.STALLED, "DuplicateClusterName").message())
          .contains(holder.namespace + "/orders");
      team.edit("clusterName: null, sampleRate: 1, " + holder.deadClusterFile());
      team.awaitCondition(ConditionType.STALLED, "DuplicateDatabase");

      awaitGone(team.deployment());
      assertThat(team.job().get()).isNull();
      assertThat(team.resource().get().getFinalizers()).isEmpty();
      holder.edit("deletionPolicy: Retain");
      holder.awaitReason("Unschedulable");
      assertThat(holder.ingester().getMetadata().getUid()).isEqualTo(pod);
      assertThat(holder.job().get().getMetadata().getUid()).isEqualTo(job);

      holder.resource().delete();
      team.awaitJob();
    }
  }
}
