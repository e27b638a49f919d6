package io.fdblens.sandbox.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.Condition;
import io.fdblens.sandbox.History;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.Scratch;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.Session;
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
    try (Session session = new Session()) {
      List<Tenant> tenants = new ArrayList<>();
      List<LocalFoundationDb> databases = new ArrayList<>();
      for (String region : List.of("east", "west")) {
        Scratch home = session.directory().directory(region);
        LocalKubernetes kubernetes = session.own(LocalKubernetes.start(home.file("kubernetes")));
        SharedOperator.apply(kubernetes);
        tenants.add(new Tenant(kubernetes, clickHouse));
        databases.add(session.own(LocalFoundationDb.start(home.file("fdb"))));
      }
      Tenant east = tenants.get(0);
      Tenant west = tenants.get(1);
      String spec =
          "{clusterName: shop/orders, sampleRate: 0.5, clusterFile: {connectionString: '%s'}}";
      east.create(spec.formatted(databases.get(0).connectionString()));
      east.awaitReady();
      west.create(spec.formatted(databases.get(1).connectionString()));
      west.awaitCondition(Condition.STALLED, "ClusterNameTaken");

      east.edit("suspend: true");
      east.awaitReason("Suspended");
      east.patch(east.deployment(), "spec: {replicas: 0}");
      Tenant.await().until(() -> east.pods("ingester").isEmpty());
      west.edit("prefixes: [/restarted]");
      west.awaitCondition(Condition.STALLED, "ClusterNameTaken");
      east.edit("suspend: false");
      east.awaitReady();

      assertThat(databases.stream().map(LiveProfilingTest::rate)).containsExactly(0.5, 0.0);
      History history = new History(clickHouse, Tenant.DATABASE);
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
