package io.fdblens.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fdblens.operator.TestingResources;
import io.fdblens.operator.objects.Workloads;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against an API server that fails on purpose. */
@EnableKubernetesMockClient(https = false)
class TurnOffOnDeletionTest {
  KubernetesMockServer server;
  KubernetesClient client;

  @Test
  void noSecondJobFollowsTheOneThatSucceeded() {
    Workloads workloads = TestingResources.workloads("sampleRate: 0.1");
    Job done =
        new JobBuilder(workloads.turnProfilingOff(null))
            .withNewStatus()
            .addNewCondition()
            .withType("Complete")
            .withStatus("True")
            .withLastTransitionTime(TestingResources.CREATED.toString())
            .endCondition()
            .endStatus()
            .build();
    TurnOffOnDeletion turnOff = new TurnOffOnDeletion(Duration.ofMinutes(1));
    Supplier<Job> wanted = () -> workloads.turnProfilingOff(null);

    assertThat(
            turnOff.step(
                new OwnedObjects(client, workloads.resource(), null, done, List.of()), wanted))
        .isEqualTo(TurnOffOnDeletion.Outcome.DONE);
    int requests = server.getRequestCount();

    assertThat(
            turnOff.step(
                new OwnedObjects(client, workloads.resource(), null, null, List.of()), wanted))
        .isEqualTo(TurnOffOnDeletion.Outcome.DONE);
    assertThat(server.getRequestCount()).isEqualTo(requests);
  }

  @ParameterizedTest(name = "HTTP {0} with {1} s left: {2}")
  @CsvSource({"403, 600, IMPOSSIBLE", "503, 600, UNDER_WAY", "503, -1, IMPOSSIBLE"})
  void aRefusalEndsTheTryAndAnOutageOnlyAtTheDeadline(
      int code, int secondsLeft, TurnOffOnDeletion.Outcome outcome) {
    client.getConfiguration().setRequestRetryBackoffLimit(0);
    server
        .expect()
        .post()
        .withPath("/apis/batch/v1/namespaces/shop/jobs")
        .andReturn(code, "")
        .always();
    Workloads workloads = TestingResources.workloads("sampleRate: 0.1");
    OwnedObjects owned = new OwnedObjects(client, workloads.resource(), null, null, List.of());

    assertThat(
            new TurnOffOnDeletion(Duration.ofSeconds(secondsLeft))
                .step(owned, () -> workloads.turnProfilingOff(null)))
        .isEqualTo(outcome);
    assertThat(server.getRequestCount()).isOne();
  }
}
