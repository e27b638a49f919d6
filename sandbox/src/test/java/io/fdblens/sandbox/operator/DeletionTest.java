package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.NO_PODS;
import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static io.fdblens.sandbox.operator.TeamNamespace.awaitGone;
import static io.fdblens.sandbox.operator.TeamNamespace.awaitPresent;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.sandbox.AppliedResource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Deletion always ends, whatever stands in the way of turning profiling off. */
@Execution(ExecutionMode.CONCURRENT)
class DeletionTest extends SharedOperatorBase {
  @Test
  void theLastJobSurvivesForegroundDeletionAndTheFinalizerHasADeadline() {
    team.configMap("config", Map.of("file", team.deadCluster()));
    team.create(
        "clusterFile: {configMapKeyRef: {name: config, key: file}}", "sampleRate: 0.01", NO_PODS);
    team.awaitJob();
    assertThat(team.resource().get().getFinalizers()).containsExactly("fdblens.io/profiling");

    team.resource().withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();

    Job last =
        await()
            .until(
                team.job()::get,
                job ->
                    job != null
                        && ObjectLabels.annotation(job, ObjectLabels.SETTINGS).equals("off"));
    awaitGone(team.deployment());
    assertThat(team.job().get().getMetadata().getUid()).isEqualTo(last.getMetadata().getUid());
    awaitGone(team.resource());
    assertThat(team.awaitEvent("CleanupHandedOver").getMessage()).contains("no node takes");
    awaitGone(team.job());
  }

  @Test
  void aTerminatingNamespaceIsNotHeldUpAndAClusterThatStaysOnIsNamed() {
    team.create(team.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    team.awaitJob();
    var namespace = team.client.namespaces().withName(team.namespace);
    namespace.delete();
    awaitGone(namespace);
    String resource = team.namespace + "/orders";
    var events = team.client.v1().events().inNamespace(AppliedResource.OPERATOR_NAMESPACE);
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

    team.close();
    await().until(() -> !metrics().contains(resource));
  }

  private String metrics() {
    return get(kubernetes, operatorPod(), "/metrics").body();
  }

  @Test
  void aResourceWhoseFinalizerWasRemovedByHandIsStillCleanedUp() {
    team.create(team.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    team.awaitJob();
    String name = team.cleanupSecrets().get(0).getMetadata().getName();

    team.resource().delete();
    team.patch(team.resource(), "metadata: {finalizers: null}");

    Job job =
        awaitPresent(
            team.client
                .batch()
                .v1()
                .jobs()
                .inNamespace(AppliedResource.OPERATOR_NAMESPACE)
                .withName(name));
    assertThat(job.getSpec().getTemplate().getSpec().getContainers().get(0).getArgs())
        .startsWith("profiling", "off", "--database-id=" + team.namespace);
  }

  @Test
  void aResourceThatRetainsProfilingHasNoFinalizer() {
    team.create(team.deadClusterFile(), "sampleRate: 0.01", NO_PODS);
    team.awaitJob();
    team.edit("deletionPolicy: Retain");
    team.awaitReason("Unschedulable");
    assertThat(team.resource().get().getFinalizers()).isEmpty();
    assertThat(team.cleanupSecrets()).isEmpty();
  }

  @Test
  void aResourceCanBeDeletedBeforeItIsReconciled() {
    for (int i = 0; i < 3; i++) {
      team.create(team.deadClusterFile(), NO_PODS);
      team.resource().delete();
      awaitGone(team.resource());
    }
    awaitGone(team.deployment());
  }
}
