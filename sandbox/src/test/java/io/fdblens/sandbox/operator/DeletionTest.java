package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.Tenant.NO_PODS;
import static io.fdblens.sandbox.operator.Tenant.await;
import static io.fdblens.sandbox.operator.Tenant.awaitGone;
import static io.fdblens.sandbox.operator.Tenant.awaitPresent;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.operator.objects.Labels;
import io.fdblens.sandbox.Analyzer;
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
    tenant.awaitJob();
    assertThat(tenant.resource().get().getFinalizers()).containsExactly("fdblens.io/profiling");

    tenant.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();

    Job last =
        await()
            .until(
                tenant.job()::get,
                job -> job != null && Labels.annotation(job, Labels.SETTINGS).equals("off"));
    awaitGone(tenant.deployment());
    assertThat(tenant.job().get().getMetadata().getUid()).isEqualTo(last.getMetadata().getUid());
    awaitGone(tenant.resource());
    assertThat(tenant.awaitEvent("CleanupHandedOver").getMessage()).contains("no node takes");
    awaitGone(tenant.job());
  }

  @Test
  void aTerminatingNamespaceIsNotHeldUpAndAClusterThatStaysOnIsNamed() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    tenant.awaitJob();
    var namespace = tenant.client.namespaces().withName(tenant.namespace);
    namespace.delete();
    awaitGone(namespace);
    String resource = tenant.namespace + "/orders";
    var events = tenant.client.v1().events().inNamespace(Analyzer.OPERATOR_NAMESPACE);
    await()
        .untilAsserted(
            () ->
                assertThat(events.withField("reason", "ProfilingLeftOn").list().getItems())
                    .anySatisfy(
                        event -> {
                          assertThat(event.getType()).isEqualTo("Warning");
                          assertThat(event.getMessage())
                              .contains(resource, "fdblens profiling off");
                        }));
    await()
        .until(
            () -> metrics().contains("fdblens_operator_profiling_left_on{cluster=\"" + resource));

    tenant.close();
    await().until(() -> !metrics().contains(resource));
  }

  private String metrics() {
    return get(kubernetes, operatorPod(), "/metrics").body();
  }

  @Test
  void aResourceWhoseFinalizerWasRemovedByHandIsStillCleanedUp() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    tenant.awaitJob();
    String name = tenant.cleanupSecrets().get(0).getMetadata().getName();

    tenant.resource().delete();
    tenant.patch(tenant.resource(), "metadata: {finalizers: null}");

    Job job =
        awaitPresent(
            tenant
                .client
                .batch()
                .v1()
                .jobs()
                .inNamespace(Analyzer.OPERATOR_NAMESPACE)
                .withName(name));
    assertThat(job.getSpec().getTemplate().getSpec().getContainers().get(0).getArgs())
        .startsWith("profiling", "off", "--database-id=" + tenant.namespace);
  }

  @Test
  void aResourceThatRetainsProfilingHasNoFinalizer() {
    tenant.create(tenant.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    tenant.awaitJob();
    tenant.edit("deletionPolicy: Retain");
    tenant.awaitReason("Unschedulable");
    assertThat(tenant.resource().get().getFinalizers()).isEmpty();
    assertThat(tenant.cleanupSecrets()).isEmpty();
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
