package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Component;
import io.fdblens.sandbox.Certificate;
import io.fdblens.sandbox.ScratchDirectory;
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
class EndToEndTest extends SharedOperatorBase {
  private static final String ROWS =
      "SELECT count() FROM operations WHERE cluster = {cluster:String}";
  private static final String LABELS =
      "SELECT DISTINCT key_prefix FROM operations WHERE cluster = {cluster:String}";

  @Test
  void applyEditAndDelete() throws IOException {
    team.create(
        team.capture("wrap-1.fdbkv.gz", "monday.gz"), "prefixes: [{text: /users, name: people}]");
    kubernetes.kubectl(
        "-n",
        team.namespace,
        "wait",
        "--for=condition=Ready",
        "profileanalyzer/orders",
        "--timeout=3m");
    await().untilAsserted(() -> assertThat(team.ask(LABELS)).contains("people"));
    assertThat(team.awaitCondition(ConditionType.PROFILING, "NotManaged").status())
        .isEqualTo("True");
    assertThat(kubernetes.kubectl("-n", team.namespace, "get", "profileanalyzers"))
        .containsPattern("NAME +READY +REASON +RATE +LAG +AGE\norders +True +Ingesting ");
    team.awaitEvent("Ingesting");
    assertQuiet();

    team.edit(
        team.capture("wrap-2.fdbkv.gz", "tuesday.gz")
            + ", prefixes: [{text: /users, name: customers}]");
    team.awaitReady();
    await().untilAsserted(() -> assertThat(team.ask(LABELS)).contains("people", "customers"));

    long rows = Long.parseLong(team.ask(ROWS).get(0));
    team.resource().delete();
    await().untilAsserted(() -> assertThat(team.pods(Component.INGESTER)).isEmpty());
    assertThat(Long.parseLong(team.ask(ROWS).get(0))).isGreaterThanOrEqualTo(rows).isPositive();
  }

  /** Several reconciliations pass, and nothing is written. */
  private void assertQuiet() {
    ProfileAnalyzer before = team.resource().get();
    long generation = team.deployment().get().getMetadata().getGeneration();
    await()
        .during(Duration.ofSeconds(8))
        .untilAsserted(
            () -> {
              assertThat(team.resource().get().getMetadata().getResourceVersion())
                  .isEqualTo(before.getMetadata().getResourceVersion());
              assertThat(team.deployment().get().getMetadata().getGeneration())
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
      team.create(
          team.capture("tour-7.3.fdbkv.gz", "tour.gz"),
          "clickhouse: {url: '%s', credentialsSecretRef: {name: login}}".formatted(own.url()));
      assertThat(team.awaitReason("SecretNotFound").message()).contains("Secret login");
      team.secret("login", Map.of("username", own.user()));
      assertThat(team.awaitReason("KeyNotFound").message()).contains("password");
      team.secret("login", Map.of("username", own.user(), "password", "SECRET-wrong"));
      assertThat(team.awaitReason("ClickHouseUnreachable").message()).contains(own.url());
      assertThat(team.resource().get().reported().condition(ConditionType.STALLED)).isEmpty();
      own.restart();
      assertThat(team.awaitReason("ClickHouseLoginRefused").message())
          .contains("password")
          .doesNotContain("\n");

      team.secret("login", Map.of("username", own.user(), "password", own.password() + "\n"));
      team.awaitReady();
      Pod ingester = team.ingester();
      List<String> written =
          List.of(
              kubernetes.kubectl(
                  "-n",
                  team.namespace,
                  "get",
                  "profileanalyzers,events,configmaps,deployments,pods",
                  "-o",
                  "yaml"),
              kubernetes.pods().logs(ingester),
              kubernetes.pods().logs(operatorPod()));
      assertThat(written)
          .noneMatch(text -> text.contains("SECRET-wrong") || text.contains(own.password()));

      // Ready follows the pod, even while its last heartbeat is fresh.
      team.edit("suspend: true");
      team.awaitReason("Suspended");
      team.patch(team.deployment(), "spec: {replicas: 0}");
      assertThat(team.awaitCondition(ConditionType.INGESTER, "Starting").status())
          .isEqualTo("Unknown");
      assertThat(team.awaitReason("Suspended").status()).isEqualTo("False");
    }
  }

  @Test
  void trustsThePrivateCaThatItNames(@TempDir Path dir) throws IOException {
    Certificate certificate = Certificate.create(new ScratchDirectory(dir));
    try (TlsRelay https = new TlsRelay(certificate, clickHouse.url())) {
      team.create(
          team.capture("tour-7.3.fdbkv.gz", "tour.gz"),
          TeamNamespace.NO_PODS,
          "clickhouse: {url: '%s', database: %s}".formatted(https.url(), TeamNamespace.DATABASE));
      team.awaitReason("ClickHouseTlsFailed");
      team.configMap("ca", Map.of("pem", Files.readString(certificate.file())));
      team.edit("pod: null, clickhouse: {ca: {configMapKeyRef: {name: ca, key: pem}}}");
      team.awaitReady();
    }
  }

  @Test
  void withNoFoundationDbItSaysWhyItIsNotReadyAndSoDoesItsJob() {
    team.create(team.deadClusterFile(), "sampleRate: 0.01", "bufferSize: 10MiB");

    String[] causes = {"FoundationDBUnreachable", "ClientLibraryMissing"};
    Condition ready = team.awaitReason(causes);
    assertThat(ready.status()).isEqualTo("False");
    assertThat(ready.message()).contains("FoundationDB").doesNotContain("Exception");
    assertThat(team.job().get()).isNull();

    assertThat(team.awaitJob().getSpec().getTemplate().getSpec().getContainers().get(0).getArgs())
        .startsWith("profiling", "set", "--sample-rate=0.01", "--buffer-size=10485760");
    assertThat(team.awaitCondition(ConditionType.PROFILING, causes).status()).isEqualTo("False");
  }

  /**
   * The operator cannot see the first resource, just as if it were in another Kubernetes cluster.
   */
  @Test
  void aNameWithAnotherDatabasesHistoryIsTakenOnlyOnPurpose() throws IOException {
    String count = "SELECT count() FROM transactions WHERE cluster = {cluster:String}";
    team.create(team.capture("tour-7.3.fdbkv.gz", "first.gz"));
    team.awaitReady();
    List<String> rows = await().until(() -> team.ask(count), n -> !n.contains("0"));
    team.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();
    TeamNamespace.awaitGone(team.resource());

    team.create(team.capture("wrap-2.fdbkv.gz", "second.gz"));
    String message = team.awaitCondition(ConditionType.STALLED, "ClusterNameTaken").message();
    assertThat(team.ask(count)).isEqualTo(rows);

    team.edit(message.replaceAll(".* set (.*) in the spec", "$1"));
    team.awaitReady();
    String both = String.valueOf(Long.parseLong(rows.get(0)) + 1598);
    await().untilAsserted(() -> assertThat(team.ask(count)).containsExactly(both));
  }
}
