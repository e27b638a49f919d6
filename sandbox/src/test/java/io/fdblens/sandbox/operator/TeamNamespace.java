package io.fdblens.sandbox.operator;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.objects.Component;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.FakeHeartbeats;
import io.fdblens.sandbox.LocalKubernetes;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A team with a namespace at the restricted Pod Security level, and one resource in it. */
final class TeamNamespace implements AutoCloseable {
  static final String NAME = "orders";
  static final String DATABASE = "operator_tests";

  /** Fields that keep a resource's pods from running, for tests that look only at objects. */
  static final String NO_PODS = "pod: {nodeSelector: {disk: none}}";

  final LocalKubernetes kubernetes;
  final KubernetesClient client;
  final String namespace;
  private final LocalClickHouse clickHouse;

  TeamNamespace(LocalKubernetes kubernetes, LocalClickHouse clickHouse) {
    this.kubernetes = kubernetes;
    this.clickHouse = clickHouse;
    this.client = kubernetes.client();
    this.namespace = kubernetes.newNamespace();
    patch(
        client.namespaces().withName(namespace),
        "metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}");
  }

  /** Generous, since it only bounds a failing test. */
  static ConditionFactory await() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(400))
        .pollDelay(Duration.ZERO)
        .pollInSameThread();
  }

  /** A cluster file of this team's own, with nothing listening behind it. */
  String deadCluster() {
    return namespace.replace('-', '_') + ":id@127.0.0.1:1";
  }

  /** The field that names {@link #deadCluster}. */
  String deadClusterFile() {
    return "clusterFile: {connectionString: '" + deadCluster() + "'}";
  }

  /** Puts a capture on a volume, and returns the field that names it. */
  String capture(String file, String as) throws IOException {
    Files.copy(
        Checkout.file("captures/" + file),
        kubernetes.pods().claim(namespace, "captures").resolve(as));
    return "capture: {claimName: captures, path: " + as + "}";
  }

  /**
   * Creates the resource from lines of YAML. Unless they say otherwise, ClickHouse is the shared
   * one.
   */
  @SuppressWarnings("unchecked")
  ProfileAnalyzer create(String... fields) {
    Map<String, Object> spec =
        new HashMap<>((Map<String, Object>) YamlDocument.value(String.join("\n", fields)));
    spec.putIfAbsent("clickhouse", Map.of("url", clickHouse.url(), "database", DATABASE));
    ProfileAnalyzer resource = new ProfileAnalyzer();
    resource.setMetadata(
        new ObjectMetaBuilder()
            .withName(NAME)
            .withNamespace(namespace)
            .addToLabels("app.kubernetes.io/instance", "argo-app")
            .build());
    resource.setSpec(spec);
    return client.resource(resource).create();
  }

  void edit(String fields) {
    patch(resource(), "spec: {" + fields + "}");
  }

  void patch(Resource<?> object, String yaml) {
    object.patch(
        PatchContext.of(PatchType.JSON_MERGE),
        client.getKubernetesSerialization().asJson(YamlDocument.value(yaml)));
  }

  void secret(String name, Map<String, String> data) {
    client
        .resource(new SecretBuilder().withMetadata(named(name)).withStringData(data).build())
        .createOr(old -> old.update());
  }

  void configMap(String name, Map<String, String> data) {
    client
        .resource(new ConfigMapBuilder().withMetadata(named(name)).withData(data).build())
        .createOr(old -> old.update());
  }

  ObjectMeta named(String name) {
    return new ObjectMetaBuilder().withName(name).withNamespace(namespace).build();
  }

  Resource<ProfileAnalyzer> resource() {
    return client.resources(ProfileAnalyzer.class).inNamespace(namespace).withName(NAME);
  }

  Resource<Deployment> deployment() {
    return client.apps().deployments().inNamespace(namespace).withName(NAME + "-ingester");
  }

  Resource<Job> job() {
    return client.batch().v1().jobs().inNamespace(namespace).withName(NAME + "-profiling");
  }

  /** Reports in place of an ingester that has no pod, until the operator has made the Job. */
  Job awaitJob() {
    awaitCondition(ConditionType.SCHEMA, "Current");
    String cluster =
        String.valueOf(
            resource().get().getSpec().getOrDefault("clusterName", namespace + "/" + NAME));
    try (ClickHouse database = new ClickHouse(Endpoint.open(clickHouse.url(), DATABASE))) {
      return await()
          .pollInterval(Duration.ofSeconds(1))
          .until(
              () -> {
                FakeHeartbeats.of(awaitPresent(deployment()), cluster, namespace).write(database);
                return job().get();
              },
              Objects::nonNull);
    }
  }

  /** Those in the operator's namespace that are for this team. */
  List<Secret> cleanupSecrets() {
    return client
        .secrets()
        .inNamespace(AppliedResource.OPERATOR_NAMESPACE)
        .withLabel(ObjectLabels.COMPONENT, Component.CLEANUP.toString())
        .list()
        .getItems()
        .stream()
        .filter(secret -> CleanupSecret.read(secret).target().namespace().equals(namespace))
        .toList();
  }

  List<Pod> pods(Component component) {
    return client
        .pods()
        .inNamespace(namespace)
        .withLabel(ObjectLabels.COMPONENT, component.toString())
        .list()
        .getItems();
  }

  Pod ingester() {
    return await().until(() -> pods(Component.INGESTER), pods -> pods.size() == 1).get(0);
  }

  List<Event> events() {
    return client
        .v1()
        .events()
        .inNamespace(namespace)
        .withField("involvedObject.kind", "ProfileAnalyzer")
        .list()
        .getItems();
  }

  Event awaitEvent(String reason) {
    return await()
        .until(
            () -> events().stream().filter(event -> event.getReason().equals(reason)).findFirst(),
            Optional::isPresent)
        .get();
  }

  static <T> T awaitPresent(Resource<T> object) {
    return await().until(object::get, Objects::nonNull);
  }

  static void awaitGone(Resource<?> object) {
    await().untilAsserted(() -> assertThat(object.get()).isNull());
  }

  /** Waits until the condition has one of the reasons for the current generation. */
  Condition awaitCondition(ConditionType type, String... reasons) {
    Callable<Optional<Condition>> current =
        () -> {
          ProfileAnalyzer resource = requireNonNull(resource().get());
          return resource
              .reported()
              .condition(type)
              .filter(c -> c.observedGeneration() == resource.generation());
        };
    return await()
        .until(current, c -> c.isPresent() && List.of(reasons).contains(c.get().reason()))
        .get();
  }

  Condition awaitReason(String... reasons) {
    return awaitCondition(ConditionType.READY, reasons);
  }

  void awaitReady() {
    assertThat(awaitReason("Ingesting").status()).isEqualTo("True");
  }

  /**
   * The first column of an answer from the shared ClickHouse, in which {cluster:String} is ours.
   */
  List<String> ask(String sql) {
    try (ClickHouse database = new ClickHouse(Endpoint.open(clickHouse.url(), DATABASE))) {
      return database.query(sql, Map.of("cluster", namespace + "/" + NAME)).stream()
          .map(row -> row.elements().next())
          .map(JsonNode::asText)
          .toList();
    }
  }

  /** Deletes the resource, so that its pods stop using the machine. */
  @Override
  public void close() {
    if (resource().get() != null) {
      patch(resource(), "{metadata: {finalizers: null}, spec: {deletionPolicy: Retain}}");
      resource().delete();
    }
    cleanupSecrets().forEach(secret -> client.resource(secret).delete());
  }
}
