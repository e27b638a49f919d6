package io.fdblens.sandbox.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.operator.objects.Component;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.StartedServers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** GitOps gives two Kubernetes clusters the same resource, and both write to one ClickHouse. */
@ExtendWith(Servers.class)
class TwoKubernetesClustersTest {
  @Test
  void theSecondNeverTakesTheNameEvenWhileTheFirstIsStopped(LocalClickHouse clickHouse) {
    Servers.assume(LocalKubernetes.class, LocalFoundationDb.class);
    try (StartedServers started = new StartedServers()) {
      List<TeamNamespace> teams = new ArrayList<>();
      List<LocalFoundationDb> databases = new ArrayList<>();
      for (String region : List.of("east", "west")) {
        ScratchDirectory home = started.directory().directory(region);
        LocalKubernetes kubernetes = started.own(LocalKubernetes.start(home.file("kubernetes")));
        SharedOperatorBase.apply(kubernetes);
        teams.add(new TeamNamespace(kubernetes, clickHouse));
        databases.add(started.own(LocalFoundationDb.start(home.file("fdb"))));
      }
      TeamNamespace east = teams.get(0);
      TeamNamespace west = teams.get(1);
      String spec =
          "{clusterName: shop/orders, sampleRate: 0.5, clusterFile: {connectionString: '%s'}}";
      east.create(spec.formatted(databases.get(0).connectionString()));
      east.awaitReady();
      west.create(spec.formatted(databases.get(1).connectionString()));
      west.awaitCondition(ConditionType.STALLED, "ClusterNameTaken");

      east.edit("suspend: true");
      east.awaitReason("Suspended");
      east.patch(east.deployment(), "spec: {replicas: 0}");
      TeamNamespace.await().until(() -> east.pods(Component.INGESTER).isEmpty());
      west.edit("prefixes: [/restarted]");
      west.awaitCondition(ConditionType.STALLED, "ClusterNameTaken");
      east.edit("suspend: false");
      east.awaitReady();

      assertThat(databases.stream().map(LiveProfilingTest::rate)).containsExactly(0.5, 0.0);
      HistoryQueries history = new HistoryQueries(clickHouse, TeamNamespace.DATABASE);
      assertThat(
              history
                  .value(
                      "SELECT uniqExact(database_id) FROM heartbeats WHERE cluster = 'shop/orders' AND state = 'RUNNING'")
                  .asLong())
          .isOne();
      assertThat(
              history
                  .value("SELECT count() FROM history_gaps WHERE cluster = 'shop/orders'")
                  .asLong())
          .isZero();
    }
  }
}
