package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.Tenant.NO_PODS;
import static io.fdblens.sandbox.operator.Tenant.await;
import static io.fdblens.sandbox.operator.Tenant.awaitGone;
import static io.fdblens.sandbox.operator.Tenant.awaitPresent;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.operator.objects.Labels;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Deletion always ends, whatever stands in the way of turning profiling off. */
@Execution(ExecutionMode.CONCURRENT)
class DeletionTest extends SharedOperator {
  @Test
  void theLastJobSurvivesForegroundDeletionAndTheFinalizerHasADeadline() {
    tenant.configMap("config", Map.of("file", tenant.deadCluster()));
    tenant.create(
        "clusterFile: {configMapKeyRef: {name: config, key: file}}", "sampleRate: 0.01", NO_PODS);
    awaitPresent(tenant.job());
    assertThat(tenant.resource().get().getFinalizers()).containsExactly("fdblens.io/profiling");
    tenant.client.configMaps().inNamespace(tenant.namespace).withName("config").delete();
    tenant.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();

    Job last =
        await()
            .until(
                tenant.job()::get,
                job -> job != null && Labels.annotation(job, Labels.SETTINGS).equals("off"));
    awaitGone(tenant.deployment());
    assertThat(tenant.job().get().getMetadata().getUid()).isEqualTo(last.getMetadata().getUid());
    awaitGone(tenant.resource());
    assertThat(tenant.awaitEvent("ProfilingLeftOn").getMessage())
        .contains("no node takes", "fdblens profiling off");
    awaitGone(tenant.job());
  }

  @Test
  void aTerminatingNamespaceIsNotHeldUp() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    awaitPresent(tenant.job());
    var namespace = tenant.client.namespaces().withName(tenant.namespace);
    namespace.delete();
    awaitGone(namespace);
    assertThat(kubernetes.pods().logs(operatorPod()))
        .containsPattern(tenant.namespace + ".{1,2}orders: ProfilingLeftOn: .*being terminated");
  }

  @Test
  void aResourceThatRetainsProfilingHasNoFinalizer() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    awaitPresent(tenant.job());
    tenant.edit("deletionPolicy: Retain");
    tenant.awaitReason("Unschedulable");
    assertThat(tenant.resource().get().getFinalizers()).isEmpty();
  }

  @Test
  void aResourceCanBeDeletedBeforeItIsReconciled() {
    for (int i = 0; i < 3; i++) {
      tenant.create(tenant.deadClusterFile(), NO_PODS);
      tenant.resource().delete();
      awaitGone(tenant.resource());
    }
    awaitGone(tenant.deployment());
  }
}
