package io.fdblens.sandbox.operator;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static io.fdblens.sandbox.operator.Tenant.NO_PODS;
import static io.fdblens.sandbox.operator.Tenant.await;
import static io.fdblens.sandbox.operator.Tenant.awaitGone;
import static io.fdblens.sandbox.operator.Tenant.awaitPresent;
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
import io.fdblens.core.clickhouse.Layout;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Server;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.objects.Labels;
import io.fdblens.sandbox.History;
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
class DayTwoTest extends SharedOperator {
  private String hash() {
    return Labels.annotation(awaitPresent(tenant.deployment()), Labels.HASH);
  }

  private String awaitNewHash(String old) {
    return await().until(this::hash, hash -> !hash.equals(old));
  }

  private PodSpec ingesterSpec() {
    return awaitPresent(tenant.deployment()).getSpec().getTemplate().getSpec();
  }

  @Test
  void onlyTheKeysThatItNamesRestartTheIngester() {
    tenant.create(
        "clusterFile: {configMapKeyRef: {name: config, key: cluster-file}}",
        "foundationDB: {tls: {secretName: tls}}",
        NO_PODS);
    assertThat(tenant.awaitReason("ConfigMapNotFound").message()).contains("ConfigMap config");
    tenant.configMap("config", Map.of("cluster-file", ""));
    tenant.awaitReason("KeyNotFound");
    tenant.configMap("config", Map.of("cluster-file", "10.0.0.1:4500"));
    assertThat(tenant.awaitReason("InvalidClusterFile").message())
        .contains("description:id@host:port");
    tenant.configMap("config", Map.of("cluster-file", tenant.deadCluster()));
    tenant.secret("tls", Map.of("tls.crt", "1", "tls.key", "1", "ca.crt", "1"));
    String first = hash();
    assertThat(ingesterSpec().getContainers().get(0).getEnv())
        .extracting(EnvVar::getName)
        .contains("FDB_TLS_CERTIFICATE_FILE", "FDB_TLS_KEY_FILE", "FDB_TLS_CA_FILE");

    tenant.configMap(
        "config", Map.of("cluster-file", "# a comment\n" + tenant.deadCluster(), "other", "x"));
    tenant.secret("tls", Map.of("tls.crt", "1", "tls.key", "1", "ca.crt", "1", "other", "x"));
    tenant.edit("deletionPolicy: Retain");
    tenant.awaitReason("Unschedulable");
    assertThat(hash()).isEqualTo(first);

    tenant.secret("tls", Map.of("tls.crt", "2", "tls.key", "2", "ca.crt", "1"));
    String second = awaitNewHash(first);
    tenant.configMap("config", Map.of("cluster-file", tenant.deadCluster() + ",127.0.0.1:2"));
    String third = awaitNewHash(second);
    tenant.edit("capture_mutation_values: true");
    awaitNewHash(third);
    assertThat(tenant.events()).extracting(Event::getReason).doesNotContain("DriftCorrected");
  }

  @Test
  void aNewRateReplacesTheJobAndLeavesTheIngester() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    tenant.awaitJob();
    Pod before = tenant.ingester();
    tenant.edit("sampleRate: 0.5");
    await()
        .until(
            () -> {
              assertThat(tenant.pods(Labels.PROFILING)).hasSizeLessThan(2);
              var job = tenant.job().get();
              return job != null
                  && Labels.annotation(job, Labels.SETTINGS).contains("--sample-rate=0.5");
            });
    assertThat(tenant.ingester().getMetadata().getUid()).isEqualTo(before.getMetadata().getUid());
    assertThat(tenant.awaitEvent("HighSampleRate").getType()).isEqualTo("Warning");

    tenant.edit("sampleRate: null");
    awaitGone(tenant.job());
    assertThat(tenant.resource().get().getFinalizers()).isEmpty();
  }

  @Test
  void handEditsArePutBackUnlessSuspended() {
    tenant.create(tenant.deadClusterFile(), NO_PODS);
    PodSpec wanted = ingesterSpec();
    kubernetes.kubectl(
        "-n", tenant.namespace, "set", "env", "deployment/orders-ingester", "ADDED=by-hand");
    tenant.awaitEvent("DriftCorrected");
    assertThat(ingesterSpec()).isEqualTo(wanted);

    tenant.patch(tenant.deployment(), "metadata: {labels: {fdblens.io/analyzer: null}}");
    await()
        .untilAsserted(
            () ->
                assertThat(tenant.deployment().get().getMetadata().getLabels())
                    .containsKey(Labels.ANALYZER));
    tenant.deployment().delete();
    assertThat(ingesterSpec()).isEqualTo(wanted);

    tenant.edit("suspend: true");
    tenant.awaitReason("Suspended");
    tenant.patch(tenant.deployment(), "spec: {replicas: 0}");
    tenant.awaitCondition(Condition.INGESTER, "Starting");
    assertThat(tenant.deployment().get().getSpec().getReplicas()).isZero();
    tenant.edit("suspend: false");
    await()
        .untilAsserted(() -> assertThat(tenant.deployment().get().getSpec().getReplicas()).isOne());
  }

  @Test
  void theSchemaOfASuspendedResourceIsUpgradedOnlyOnceItResumes(LocalClickHouse clickHouse) {
    new History(clickHouse, "system").query("CREATE DATABASE suspended");
    History released = new History(clickHouse, "suspended");
    released.query(Sql.load("core/schema/versions"));
    Schema.statements("001", new Layout(Topology.SINGLE, new Server(false, false, 2607, true)))
        .forEach(released::query);
    released.query("INSERT INTO schema_versions (version, topology) VALUES (1, 'one server')");
    String version = "SELECT max(version) FROM schema_versions";

    tenant.create(
        tenant.deadClusterFile(),
        NO_PODS,
        "suspend: true",
        "clickhouse: {url: '%s', database: suspended}".formatted(clickHouse.url()));
    tenant.awaitCondition(Condition.SCHEMA, "NotUpgraded");
    assertThat(released.value(version).asInt()).isEqualTo(1);

    tenant.edit("suspend: false");
    tenant.awaitCondition(Condition.SCHEMA, "Current");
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
              awaitUninterruptibly(seen, Duration.ofMinutes(3));
              return TestingProxy.Reply.NONE;
            })) {
      tenant.create(
          tenant.deadClusterFile(),
          NO_PODS,
          "clickhouse: {url: '%s', database: slow}".formatted(slow.url()));
      tenant.awaitCondition(Condition.SCHEMA, "Migrating");
      seen.countDown();
    }
  }

  @Test
  void aRolloutRestartIsNotUndone() {
    tenant.create(tenant.deadClusterFile(), NO_PODS);
    hash();
    kubernetes.kubectl("-n", tenant.namespace, "rollout", "restart", "deployment/orders-ingester");
    tenant.edit("deletionPolicy: Retain");
    tenant.awaitReason("Unschedulable");
    assertThat(tenant.deployment().get().getMetadata().getGeneration()).isEqualTo(2);
    assertThat(tenant.events()).extracting(Event::getReason).doesNotContain("DriftCorrected");
  }

  @Test
  void podSettingsReachThePodAndTheServersDefaultsCauseNoRewrite() {
    kubernetes.kubectl("-n", tenant.namespace, "create", "serviceaccount", "mesh");
    tenant.create(
        tenant.deadClusterFile(),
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
    Pod pod = tenant.ingester();
    assertThat(pod.getMetadata().getLabels())
        .containsEntry("team", "shop")
        .containsEntry(Labels.ANALYZER, "orders");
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

    assertThat(tenant.awaitReason("Unschedulable").message()).contains(pod.getMetadata().getName());
    tenant.edit("deletionPolicy: Retain");
    tenant.awaitReason("Unschedulable");
    Deployment deployment = tenant.deployment().get();
    assertThat(deployment.getMetadata().getGeneration()).isOne();
    assertThat(deployment.getMetadata().getLabels())
        .as("Argo CD would prune it")
        .doesNotContainKey("app.kubernetes.io/instance");
    assertThat(deployment.hasOwnerReferenceFor(tenant.resource().get())).isTrue();
  }

  @Test
  void whatOnlyTheOperatorCanSeeIsWrongStallsTheResource() {
    tenant.create(tenant.deadClusterFile(), "pod: {tolerations: [{tolerationSeconds: soon}]}");
    assertThat(tenant.awaitCondition(Condition.STALLED, "InvalidSpec").message())
        .contains("spec.pod.tolerations");
    tenant.edit("pod: {tolerations: null, labels: {'not a key': x}}");
    assertThat(tenant.awaitCondition(Condition.STALLED, "ObjectRefused").message())
        .contains("not a key");
    tenant.edit("pod: {labels: null, securityContext: {runAsUser: 0}}");
    assertThat(tenant.awaitCondition(Condition.STALLED, "PodRefused").message())
        .contains("PodSecurity");
    tenant.edit("pod: {securityContext: null, image: 'missing:1'}");
    assertThat(tenant.awaitCondition(Condition.STALLED, "ImagePullFailed").message())
        .contains("missing:1");
    tenant.edit("pod: {image: null, env: [{name: JAVA_OPTS, value: -XX:+NoSuchOption}]}");
    assertThat(tenant.awaitCondition(Condition.STALLED, "Crashed").message())
        .contains("kubectl logs");
  }

  @Test
  void anotherOwnersDeploymentIsLeftAlone() {
    kubernetes.kubectl(
        "-n",
        tenant.namespace,
        "create",
        "deployment",
        "orders-ingester",
        "--image=theirs",
        "--replicas=0");
    tenant.create(tenant.deadClusterFile(), NO_PODS);
    tenant.awaitReason("NameTaken");
    assertThat(ingesterSpec().getContainers().get(0).getImage()).isEqualTo("theirs");
  }

  @Test
  void anUpgradingClusterGetsBothClientLibraries() {
    tenant.create("clusterFile: {foundationDBClusterRef: {name: db}}", NO_PODS);
    tenant.awaitReason("FoundationDBClusterNotFound");
    kubernetes.kubectl("apply", "-f", fixture("foundationdbcluster-crd.yaml"));
    var cluster =
        new GenericKubernetesResourceBuilder()
            .withApiVersion("apps.foundationdb.org/v1beta2")
            .withKind("FoundationDBCluster")
            .withMetadata(tenant.named("db"))
            .build();
    await()
        .ignoreExceptions()
        .until(() -> tenant.client.resource(cluster).create(), Objects::nonNull);
    tenant.awaitReason("FoundationDBClusterNotReady");

    tenant.patch(
        tenant.client.resource(cluster),
        "{spec: {version: 7.1.67}, status: {runningVersion: 7.1.67, connectionString: '%s'}}"
            .formatted(tenant.deadCluster()));
    String before = hash();
    tenant.patch(tenant.client.resource(cluster), "spec: {version: 7.4.5}");
    awaitNewHash(before);
    assertThat(ingesterSpec().getInitContainers())
        .extracting(Container::getImage)
        .containsExactly(
            "foundationdb/fdb-kubernetes-monitor:7.4.5",
            "foundationdb/fdb-kubernetes-monitor:7.3.79",
            "foundationdb/fdb-kubernetes-monitor:7.1.67");

    // The layout of FoundationDB's operator, which keeps the CA in the cluster's ConfigMap.
    tenant.secret("tls", Map.of("cert.pem", "1", "key.pem", "1"));
    tenant.edit("foundationDB: {tls: {secretName: tls}}");
    assertThat(tenant.awaitReason("ConfigMapNotFound").message()).contains("db-config");
    tenant.configMap("db-config", Map.of("ca-file", "1"));
    tenant.awaitReason("Unschedulable");
    assertThat(ingesterSpec().getVolumes().toString())
        .contains("key=cert.pem", "key=key.pem", "key=ca-file");
  }

  @Test
  void aServerThatNeverAnswersHoldsUpNobody() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Tenant other = new Tenant(kubernetes, clickHouse)) {
      tenant.create(
          tenant.deadClusterFile(),
          NO_PODS,
          "sampleRate: 0.01",
          "clickhouse: {url: 'http://127.0.0.1:%d'}".formatted(silent.getLocalPort()));
      other.create(other.deadClusterFile(), NO_PODS);
      other.awaitCondition(Condition.SCHEMA, "Current");
      String before = hash();
      tenant.edit("prefixes: [/a]");
      awaitNewHash(before);
      tenant.awaitReason("ClickHouseUnreachable");
      tenant.awaitCondition(Condition.PROFILING, "WaitingForIngester");
      assertThat(tenant.job().get()).as("nowhere to store the profiles").isNull();
    }
  }

  @Test
  void theHolderKeepsItsNameAndItsDatabaseWhenAnOlderResourceIsEditedToCollide() {
    tenant.create(tenant.deadClusterFile(), NO_PODS);
    tenant.awaitReason("Unschedulable");
    // Creation times are whole seconds.
    await().pollDelay(Duration.ofSeconds(1)).until(() -> true);
    try (Tenant holder = new Tenant(kubernetes, clickHouse)) {
      holder.create(holder.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
      String job = holder.awaitJob().getMetadata().getUid();
      String pod = holder.ingester().getMetadata().getUid();

      tenant.edit("clusterName: " + holder.namespace + "/orders");
      assertThat(tenant.awaitCondition(Condition.STALLED, "DuplicateClusterName").message())
          .contains(holder.namespace + "/orders");
      tenant.edit("clusterName: null, sampleRate: 1, " + holder.deadClusterFile());
      tenant.awaitCondition(Condition.STALLED, "DuplicateDatabase");

      awaitGone(tenant.deployment());
      assertThat(tenant.job().get()).isNull();
      assertThat(tenant.resource().get().getFinalizers()).isEmpty();
      holder.edit("deletionPolicy: Retain");
      holder.awaitReason("Unschedulable");
      assertThat(holder.ingester().getMetadata().getUid()).isEqualTo(pod);
      assertThat(holder.job().get().getMetadata().getUid()).isEqualTo(job);

      holder.resource().delete();
      tenant.awaitJob();
    }
  }
}
