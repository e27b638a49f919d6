package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.AppliedResource.OPERATOR_NAMESPACE;
import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Event;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.engine.Machine;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.sandbox.Certificate;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.Helm;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.StartedServers;
import io.fdblens.sandbox.TemplateFiles;
import io.fdblens.sandbox.TlsRelay;
import io.fdblens.sandbox.shop.ShopCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Builds the last release from git, runs resources under it, and upgrades its chart to this
 * checkout's. Each history must then equal a single read of its whole source.
 */
class HelmUpgradeTest {
  private static final String RELEASE = "993389e";
  private static final List<String> LIVE = List.of("tls", "unmanaged", "suspended", "pinned");

  private final Map<String, TeamNamespace> teams = new LinkedHashMap<>();
  private final Map<String, LocalFoundationDb> clusters = new HashMap<>();
  private final List<Child> shops = new ArrayList<>();
  private ScratchDirectory home;
  private LocalKubernetes kubernetes;
  private LocalClickHouse clickHouse;

  @Test
  void everyResourceOfTheLastReleaseGoesOnUnderItsName() throws IOException {
    Servers.assume(LocalKubernetes.class, LocalClickHouse.class, LocalFoundationDb.class);
    Servers.program("helm");
    Path release = buildRelease();
    try (StartedServers started = new StartedServers()) {
      started.keepFiles();
      home = started.directory();
      System.out.println("Logs stay in " + home.path());
      startServers(started);
      kubernetes
          .pods()
          .addImage("fdblens:released", release.resolve("cli/target/fdblens/bin/fdblens"));
      Helm helm = new Helm(home, kubernetes.kubeconfig());
      helm.run(
          "install",
          "fdblens",
          release.resolve("manifests/chart").toString(),
          "-n",
          OPERATOR_NAMESPACE,
          "--create-namespace",
          "--set=image.tag=released",
          "--wait");
      createResources(started);
      teams.values().forEach(TeamNamespace::awaitReady);
      TeamNamespace sameName = newTeam();
      sameName.create(sameName.deadClusterFile(), "clusterName: " + clusterName("recorded"));
      sameName.awaitReason("DuplicateClusterName");
      TeamNamespace sameDatabase = newTeam();
      sameDatabase.create(
          "sampleRate: 0.9",
          "clusterFile: {connectionString: '%s'}"
              .formatted(clusters.get("suspended").connectionString()));
      sameDatabase.awaitReason("DuplicateDatabase");
      teams.get("suspended").edit("suspend: true");
      teams.get("suspended").awaitReason("Suspended");
      awaitNewRows(LIVE);

      // Only the new operator's events are checked.
      kubernetes.kubectl(
          "delete",
          "events",
          "--all-namespaces",
          "--field-selector=involvedObject.kind=ProfileAnalyzer");

      // With this flag, the templates get none of the values that are new in this chart.
      helm.run(
          "upgrade",
          "fdblens",
          Helm.CHART,
          "-n",
          OPERATOR_NAMESPACE,
          "--reuse-values",
          "--set=image.tag=next",
          "--wait");

      for (String name : List.of("tls", "unmanaged", "recorded", "sharded")) {
        TeamNamespace team = teams.get(name);
        await()
            .until(
                () ->
                    team.ingester()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage()
                        .equals("fdblens:next"));
        team.awaitCondition(ConditionType.HISTORY, "NoLoss");
        team.awaitReady();
      }
      assertThat(teams.get("pinned").awaitCondition(ConditionType.STALLED, "ImageTooOld").message())
          .contains("pod.image");
      assertThat(teams.get("suspended").awaitReason("Suspended").message())
          .contains("earlier configuration");
      teams.get("pinned").edit("pod: {image: null}");
      teams.get("suspended").edit("suspend: false");
      teams.values().forEach(TeamNamespace::awaitReady);
      awaitNewRows(LIVE);
      for (TeamNamespace duplicate : List.of(sameName, sameDatabase)) {
        duplicate.awaitCondition(
            ConditionType.HISTORY, "DuplicateClusterName", "DuplicateDatabase");
        assertThat(duplicate.deployment().get()).isNull();
      }
      assertThat(LIVE.stream().map(clusters::get).map(LiveProfilingTest::rate))
          .containsExactly(1.0, 0.25, 0.5, 0.5);

      shops.forEach(Child::kill);
      teams.keySet().forEach(this::assertStoredOnce);
      for (TeamNamespace team : teams.values()) {
        assertThat(team.events())
            .extracting(Event::getReason)
            .doesNotContain(
                "ClickHouseUnreachable",
                "DriftCorrected",
                "ProfilingDrifted",
                "ClusterNameTaken",
                "DuplicateClusterName",
                "DuplicateDatabase");
      }
      teams.get("tls").resource().delete();
      LiveProfilingTest.awaitOff(clusters.get("tls"));
    }
  }

  /** The build is kept in the cache, since a release never changes. */
  private static Path buildRelease() {
    ScratchDirectory source = new ScratchDirectory(Machine.cache().resolve("release-" + RELEASE));
    if (!Files.exists(source.file("cli/target/fdblens/bin/fdblens"))) {
      source.run(
          Servers.program("git"),
          "-C",
          Checkout.file("").toString(),
          "archive",
          "--output=" + source.file("source.tar"),
          RELEASE);
      source.run("tar", "xf", "source.tar");
      source.run(
          Servers.program("mvn"),
          "--batch-mode",
          "-Dquick",
          "-Dmaven.test.skip",
          "-pl",
          "cli",
          "-am",
          "package");
    }
    return source.path();
  }

  private void startServers(StartedServers started) {
    LocalClickHouse.Options options = LocalClickHouse.Options.defaults();
    String topology =
        "<remote_servers><analytics><shard><replica><host>127.0.0.1</host><port>%d</port></replica></shard></analytics></remote_servers>";
    clickHouse =
        started.own(
            LocalClickHouse.start(
                home.file("clickhouse"),
                options.withConfigXml(topology.formatted(options.tcpPort()))));
    kubernetes = started.own(LocalKubernetes.start(home.file("kubernetes")));
    kubernetes.kubectl("create", "priorityclass", "monitoring", "--value=1");
    kubernetes.kubectl("apply", "-f", SharedOperatorBase.fixture("foundationdbcluster-crd.yaml"));
    for (String name : LIVE) {
      ScratchDirectory directory = home.directory(name);
      LocalFoundationDb cluster =
          started.own(
              name.equals("tls")
                  ? LocalFoundationDb.startWithTls(directory.path())
                  : LocalFoundationDb.start(directory.path()));
      clusters.put(name, cluster);
      shops.add(started.own(ShopCommand.start(directory, cluster, "--rate=10", "--flush-every=2")));
    }
    clusters.get("unmanaged").fdbcli("profile client set 0.25 100MB");
  }

  private void createResources(StartedServers started) throws IOException {
    Certificate certificate = clusters.get("tls").certificate().orElseThrow();
    String pem = Files.readString(certificate.file());
    TlsRelay https = started.own(new TlsRelay(certificate, clickHouse.url()));
    String specs =
        TemplateFiles.fill(
            getClass(),
            "released-specs.yaml",
            Map.of(
                "HTTP",
                clickHouse.url(),
                "HTTPS",
                https.url(),
                "PINNED",
                clusters.get("pinned").connectionString()));
    for (var spec : ((Map<?, ?>) YamlDocument.value(specs)).entrySet()) {
      TeamNamespace team = newTeam();
      teams.put((String) spec.getKey(), team);
      LocalFoundationDb cluster = clusters.get((String) spec.getKey());
      if (cluster == null) {
        team.capture("wrap-2.fdbkv.gz", "monday.gz");
      } else {
        String connection = cluster.connectionString();
        team.secret(
            "fdb",
            Map.of(
                "cluster-file",
                connection,
                "tls.crt",
                pem,
                "ca.crt",
                pem,
                "tls.key",
                Files.readString(certificate.key()),
                "user",
                "default",
                "pass",
                ""));
        team.configMap("fdb", Map.of("cluster-file", connection, "ca", pem));
        kubernetes.apply(
            """
            apiVersion: apps.foundationdb.org/v1beta2
            kind: FoundationDBCluster
            metadata: {name: fdb, namespace: %s}
            spec: {version: 7.3.79}
            status: {runningVersion: 7.3.79, connectionString: '%s'}
            """
                .formatted(team.namespace, connection));
      }
      team.create(team.client.getKubernetesSerialization().asJson(spec.getValue()));
    }
  }

  private TeamNamespace newTeam() {
    return new TeamNamespace(kubernetes, clickHouse);
  }

  private void awaitNewRows(List<String> names) {
    long now = Instant.now().getEpochSecond();
    names.forEach(
        name -> await().pollInterval(Duration.ofSeconds(2)).until(() -> newest(name) > now));
  }

  private double newest(String name) {
    return history(name)
        .value(
            "SELECT toFloat64(max(event_time)) FROM transactions WHERE cluster = '%s'"
                .formatted(clusterName(name)))
        .asDouble();
  }

  private void assertStoredOnce(String name) {
    LocalFoundationDb cluster = clusters.get(name);
    Checkout.fdblens(
            home.newLog("ingest"),
            cluster == null ? Map.of() : cluster.clientEnvironment(),
            "ingest",
            "--once",
            cluster == null
                ? "--capture=" + Checkout.file("captures/wrap-2.fdbkv.gz")
                : "--cluster-file=" + cluster.clusterFile(),
            "--clickhouse=" + clickHouse.url(),
            "--database=expected",
            "--cluster-name=" + name)
        .awaitSuccess("ingest");
    JsonNode expected = totals(new HistoryQueries(clickHouse, "expected"), name);
    assertThat(expected.get("attempts").asLong()).isPositive();
    assertThat(expected.get("gaps").asLong()).isZero();
    await()
        .untilAsserted(
            () ->
                assertThat(totals(history(name), clusterName(name))).as(name).isEqualTo(expected));
    System.out.println(name + ": " + expected);
  }

  private static JsonNode totals(HistoryQueries history, String cluster) {
    return history
        .query(TemplateFiles.fill(HelmUpgradeTest.class, "totals.sql", Map.of("CLUSTER", cluster)))
        .get(0);
  }

  private Spec spec(String name) {
    return Specs.resource(teams.get(name).resource().get().getSpec());
  }

  private HistoryQueries history(String name) {
    return new HistoryQueries(clickHouse, spec(name).clickhouse().database());
  }

  private String clusterName(String name) {
    return requireNonNullElse(
        spec(name).clusterName(), teams.get(name).namespace + "/" + TeamNamespace.NAME);
  }
}
