package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.Tenant.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Labels;
import io.fdblens.sandbox.Certificate;
import io.fdblens.sandbox.Scratch;
import io.fdblens.sandbox.TlsRelay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** From a resource to rows in ClickHouse, with a running ingester. */
@Execution(ExecutionMode.CONCURRENT)
class EndToEndTest extends SharedOperator {
  private static final String ROWS =
      "SELECT count() FROM operations WHERE cluster = {cluster:String}";
  private static final String LABELS =
      "SELECT DISTINCT key_prefix FROM operations WHERE cluster = {cluster:String}";

  @Test
  void applyEditAndDelete() throws IOException {
    tenant.create(
        tenant.capture("wrap-1.fdbkv.gz", "monday.gz"), "prefixes: [{text: /users, name: people}]");
    kubernetes.kubectl(
        "-n",
        tenant.namespace,
        "wait",
        "--for=condition=Ready",
        "profileanalyzer/orders",
        "--timeout=3m");
    await().untilAsserted(() -> assertThat(tenant.ask(LABELS)).contains("people"));
    assertThat(tenant.awaitCondition(Condition.PROFILING, "NotManaged").status()).isEqualTo("True");
    assertThat(kubernetes.kubectl("-n", tenant.namespace, "get", "profileanalyzers"))
        .containsPattern("NAME +READY +REASON +RATE +LAG +AGE\norders +True +Ingesting ");
    tenant.awaitEvent("Ingesting");
    assertQuiet();

    tenant.edit(
        tenant.capture("wrap-2.fdbkv.gz", "tuesday.gz")
            + ", prefixes: [{text: /users, name: customers}]");
    tenant.awaitReady();
    await().untilAsserted(() -> assertThat(tenant.ask(LABELS)).contains("people", "customers"));

    long rows = Long.parseLong(tenant.ask(ROWS).get(0));
    tenant.resource().delete();
    await().untilAsserted(() -> assertThat(tenant.pods(Labels.INGESTER)).isEmpty());
    assertThat(Long.parseLong(tenant.ask(ROWS).get(0))).isGreaterThanOrEqualTo(rows).isPositive();
  }

  /** Several reconciliations pass, and nothing is written. */
  private void assertQuiet() {
    ProfileAnalyzer before = tenant.resource().get();
    long generation = tenant.deployment().get().getMetadata().getGeneration();
    await()
        .during(Duration.ofSeconds(8))
        .untilAsserted(
            () -> {
              assertThat(tenant.resource().get().getMetadata().getResourceVersion())
                  .isEqualTo(before.getMetadata().getResourceVersion());
              assertThat(tenant.deployment().get().getMetadata().getGeneration())
                  .isEqualTo(generation)
                  .isOne();
            });
    assertThat(before.generation()).isOne();
  }

  @Test
  void waitsForItsSecretAndItsClickHouseAndFollowsThePassword(@TempDir Path dir)
      throws IOException {
    try (LocalClickHouse own =
        LocalClickHouse.start(dir, LocalClickHouse.Options.defaults().withRandomPassword())) {
      own.kill();
      tenant.create(
          tenant.capture("tour-7.3.fdbkv.gz", "tour.gz"),
          "clickhouse: {url: '%s', credentialsSecretRef: {name: login}}".formatted(own.url()));
      assertThat(tenant.awaitReason("SecretNotFound").message()).contains("Secret login");
      tenant.secret("login", Map.of("username", own.user()));
      assertThat(tenant.awaitReason("KeyNotFound").message()).contains("password");
      tenant.secret("login", Map.of("username", own.user(), "password", "SECRET-wrong"));
      assertThat(tenant.awaitReason("ClickHouseUnreachable").message()).contains(own.url());
      assertThat(tenant.resource().get().reported().condition(Condition.STALLED)).isEmpty();
      own.restart();
      assertThat(tenant.awaitReason("ClickHouseLoginRefused").message())
          .contains("password")
          .doesNotContain("\n");

      tenant.secret("login", Map.of("username", own.user(), "password", own.password() + "\n"));
      tenant.awaitReady();
      Pod ingester = tenant.ingester();
      List<String> written =
          List.of(
              kubernetes.kubectl(
                  "-n",
                  tenant.namespace,
                  "get",
                  "profileanalyzers,events,configmaps,deployments,pods",
                  "-o",
                  "yaml"),
              kubernetes.pods().logs(ingester),
              kubernetes.pods().logs(operatorPod()));
      assertThat(written)
          .noneMatch(text -> text.contains("SECRET-wrong") || text.contains(own.password()));

      // Ready follows the pod, even while its last heartbeat is fresh.
      tenant.edit("suspend: true");
      tenant.awaitReason("Suspended");
      tenant.patch(tenant.deployment(), "spec: {replicas: 0}");
      assertThat(tenant.awaitCondition(Condition.INGESTER, "Starting").status())
          .isEqualTo("Unknown");
      assertThat(tenant.awaitReason("Suspended").status()).isEqualTo("False");
    }
  }

  @Test
  void trustsThePrivateCaThatItNames(@TempDir Path dir) throws IOException {
    Certificate certificate = Certificate.create(new Scratch(dir));
    try (TlsRelay https = new TlsRelay(certificate, clickHouse.url())) {
      tenant.create(
          tenant.capture("tour-7.3.fdbkv.gz", "tour.gz"),
          Tenant.NO_PODS,
          "clickhouse: {url: '%s', database: %s}".formatted(https.url(), Tenant.DATABASE));
      tenant.awaitReason("ClickHouseTlsFailed");
      tenant.configMap("ca", Map.of("pem", Files.readString(certificate.file())));
      tenant.edit("pod: null, clickhouse: {ca: {configMapKeyRef: {name: ca, key: pem}}}");
      tenant.awaitReady();
    }
  }

  @Test
  void withNoFoundationDbItSaysWhyItIsNotReadyAndSoDoesItsJob() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", "bufferSize: 10MiB");

    String[] causes = {"FoundationDBUnreachable", "ClientLibraryMissing"};
    Condition ready = tenant.awaitReason(causes);
    assertThat(ready.status()).isEqualTo("False");
    assertThat(ready.message()).contains("FoundationDB").doesNotContain("Exception");
    assertThat(tenant.job().get()).isNull();

    assertThat(tenant.awaitJob().getSpec().getTemplate().getSpec().getContainers().get(0).getArgs())
        .startsWith("profiling", "set", "--sample-rate=0.01", "--buffer-size=10485760");
    assertThat(tenant.awaitCondition(Condition.PROFILING, causes).status()).isEqualTo("False");
  }

  /**
   * The operator cannot see the first resource, just as if it were in another Kubernetes cluster.
   */
  @Test
  void aNameWithAnotherDatabasesHistoryIsTakenOnlyOnPurpose() throws IOException {
    String count = "SELECT count() FROM transactions WHERE cluster = {cluster:String}";
    tenant.create(tenant.capture("tour-7.3.fdbkv.gz", "first.gz"));
    tenant.awaitReady();
    List<String> rows = await().until(() -> tenant.ask(count), n -> !n.contains("0"));
    tenant.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();
    Tenant.awaitGone(tenant.resource());

    tenant.create(tenant.capture("wrap-2.fdbkv.gz", "second.gz"));
    String message = tenant.awaitCondition(Condition.STALLED, "ClusterNameTaken").message();
    assertThat(tenant.ask(count)).isEqualTo(rows);

    tenant.edit(message.replaceAll(".* set (.*) in the spec", "$1"));
    tenant.awaitReady();
    String both = String.valueOf(Long.parseLong(rows.get(0)) + 1598);
    await().untilAsserted(() -> assertThat(tenant.ask(count)).containsExactly(both));
  }
}
