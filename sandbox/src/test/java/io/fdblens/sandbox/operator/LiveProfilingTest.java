package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static io.fdblens.sandbox.operator.TeamNamespace.awaitGone;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fdblens.engine.Child;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.shop.ShopCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The whole path on a real FoundationDB, with fdbcli as the judge. */
class LiveProfilingTest extends SharedOperatorBase {
  @Test
  void theClustersSettingsFollowTheResourceFromApplyToDelete() throws IOException {
    Servers.assume(LocalFoundationDb.class);
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        LocalFoundationDb fdb = LocalFoundationDb.startWithTls(scratch.directory("fdb").path())) {
      String certificate = Files.readString(fdb.certificate().get().file());
      Map<String, String> tls =
          Map.of(
              "tls.crt",
              certificate,
              "ca.crt",
              certificate,
              "tls.key",
              Files.readString(fdb.certificate().get().key()));
      team.secret("tls", tls);
      team.secret("db", Map.of("cluster-file", fdb.connectionString()));
      team.create(
          "clusterFile: {secretKeyRef: {name: db, key: cluster-file}}",
          "foundationDB: {tls: {secretName: tls}}",
          "sampleRate: 0.25",
          "bufferSize: 50MB",
          "prefixes: [/users]");
      team.awaitReady();
      assertThat(fdb.fdbcli("profile client get")).contains("0.25", "50000000");
      assertThat(team.resource().get().getStatus().sampleRate()).isEqualTo(0.25);
      String pod = team.ingester().getMetadata().getUid();

      try (Child shop = ShopCommand.start(scratch, fdb, "--rate=20")) {
        await()
            .untilAsserted(
                () ->
                    assertThat(
                            team.ask(
                                "SELECT DISTINCT key_prefix FROM operations WHERE cluster = {cluster:String}"))
                        .as(shop.output())
                        .contains("/users"));
      }

      team.edit("sampleRate: 0.05");
      team.awaitReady();
      assertThat(fdb.fdbcli("profile client get")).contains("0.05");
      assertThat(team.ingester().getMetadata().getUid()).isEqualTo(pod);

      fdb.fdbcli("profile client set 0.9 1MB");
      assertThat(team.awaitEvent("ProfilingDrifted").getMessage()).contains("rate 0.9");
      await()
          .untilAsserted(
              () -> assertThat(fdb.fdbcli("profile client get")).contains("0.05", "50000000"));

      // Another spelling of the same cluster file, so only the heartbeat can tell.
      try (TeamNamespace younger = new TeamNamespace(kubernetes, clickHouse)) {
        younger.secret("tls", tls);
        younger.create(
            "clusterFile: {connectionString: '%s'}"
                .formatted(fdb.connectionString().replace("127.0.0.1", "localhost")),
            "foundationDB: {tls: {secretName: tls}}",
            "sampleRate: 0.75");
        younger.awaitCondition(ConditionType.STALLED, "DuplicateDatabase");
        assertThat(younger.job().get()).isNull();
        younger.resource().delete();
        awaitGone(younger.resource());
      }
      assertThat(fdb.fdbcli("profile client get")).contains("0.05");

      team.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();
      awaitGone(team.resource());
      team.awaitEvent("ProfilingTurnedOff");
      awaitGone(team.job());
      assertThat(fdb.fdbcli("profile client get"))
          .containsPattern("rate is set to (0[.0]*|default) ");
    }
  }

  @Test
  void aSlipInStagingLeavesProductionAloneAndEachWayOutTurnsProfilingOff() throws IOException {
    Servers.assume(LocalFoundationDb.class);
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        LocalFoundationDb secure =
            LocalFoundationDb.startWithTls(scratch.directory("secure").path());
        LocalFoundationDb plain = LocalFoundationDb.start(scratch.directory("plain").path());
        TeamNamespace production = new TeamNamespace(kubernetes, clickHouse)) {
      TeamNamespace staging = team;
      String certificate = Files.readString(secure.certificate().get().file());
      for (TeamNamespace team : List.of(staging, production)) {
        team.secret(
            "tls",
            Map.of(
                "cert.pem",
                certificate,
                "key.pem",
                Files.readString(secure.certificate().get().key())));
        team.configMap("ca", Map.of("ca-file", certificate));
        team.secret(
            "db", Map.of("file", (team.equals(staging) ? plain : secure).connectionString()));
        team.create(
            "clusterFile: {secretKeyRef: {name: db, key: file}}",
            "foundationDB: {tls: {secretName: tls, ca: {configMapKeyRef: {name: ca, key: ca-file}}}}",
            "sampleRate: " + (team.equals(staging) ? 0.5 : 0.01));
      }
      staging.awaitReady();
      production.awaitReady();
      assertThat(rate(plain)).isEqualTo(0.5);
      String pod = production.ingester().getMetadata().getUid();

      // Another spelling of production's cluster file, in a Secret that a running pod has mounted.
      staging.secret(
          "db", Map.of("file", secure.connectionString().replace("127.0.0.1", "localhost")));
      staging.awaitCondition(ConditionType.STALLED, "DuplicateDatabase");
      awaitOff(plain);
      assertThat(rate(secure)).isEqualTo(0.01);
      assertThat(production.ingester().getMetadata().getUid()).isEqualTo(pod);
      assertThat(
              staging.ask(
                  "SELECT uniqExact(database_id) FROM heartbeats WHERE cluster = {cluster:String} AND state = 'RUNNING'"))
          .containsExactly("1");

      staging.secret("db", Map.of("file", plain.connectionString()));
      await().until(() -> rate(plain) == 0.5);
      team.client.namespaces().withName(staging.namespace).delete();
      awaitOff(plain);
      awaitGone(staging.resource());

      production.secret("db", Map.of("file", plain.connectionString()));
      awaitOff(secure);
      await().until(() -> rate(plain) == 0.01);

      kubernetes.kubectl(
          "-n",
          production.namespace,
          "delete",
          "secret/db",
          "secret/tls",
          "profileanalyzer/orders");
      awaitOff(plain);
      await()
          .until(() -> production.cleanupSecrets().isEmpty() && staging.cleanupSecrets().isEmpty());
    }
  }

  /** The sample rate as fdbcli prints it. */
  static double rate(LocalFoundationDb fdb) {
    String rate =
        fdb.fdbcli("profile client get").replaceAll("(?s).*rate is set to (\\S+) .*", "$1");
    return rate.equals("default") ? 0 : Double.parseDouble(rate);
  }

  static void awaitOff(LocalFoundationDb fdb) {
    await().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> assertThat(rate(fdb)).isZero());
  }
}
