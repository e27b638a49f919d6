package io.fdblens.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fdblens.operator.Samples;
import io.fdblens.operator.objects.Workloads;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against an API server that fails on purpose. */
@EnableKubernetesMockClient(https = false)
class FarewellTest {
  KubernetesMockServer server;
  KubernetesClient client;

  @Test
  void noSecondJobFollowsTheOneThatSucceeded() {
    Workloads workloads = Samples.workloads("sampleRate: 0.1");
    Job done =
        new JobBuilder(workloads.turnProfilingOff(null))
            .withNewStatus()
            .addNewCondition()
            .withType("Complete")
            .withStatus("True")
            .withLastTransitionTime(Samples.CREATED.toString())
            .endCondition()
            .endStatus()
            .build();
    Farewell farewell = new Farewell(new Events(client), Duration.ofMinutes(1));
    assertThat(
            farewell.step(
                new Children(client, workloads.resource(), null, done, List.of()), () -> workloads))
        .isTrue();
    int requests = server.getRequestCount();
    assertThat(
            farewell.step(
                new Children(client, workloads.resource(), null, null, List.of()), () -> workloads))
        .isTrue();
    assertThat(server.getRequestCount()).isEqualTo(requests);
  }

  @ParameterizedTest(name = "HTTP {0} with {1} s left lets the resource go: {2}")
  @CsvSource({"403, 600, true", "503, 600, false", "503, -1, true"})
  void aRefusalEndsTheDeletionAndAnOutageOnlyAtTheDeadline(
      int code, int secondsLeft, boolean released) {
    client.getConfiguration().setRequestRetryBackoffLimit(0);
    server
        .expect()
        .post()
        .withPath("/apis/batch/v1/namespaces/shop/jobs")
        .andReturn(code, "")
        .always();
    server.expect().post().withPath("/api/v1/namespaces/shop/events").andReturn(code, "").always();
    Workloads workloads = Samples.workloads("sampleRate: 0.1");
    Children children = new Children(client, workloads.resource(), null, null, List.of());
    assertThat(
            new Farewell(new Events(client), Duration.ofSeconds(secondsLeft))
                .step(children, () -> workloads))
        .isEqualTo(released);
    assertThat(server.getRequestCount())
        .as("the Job, and an event if it gave up")
        .isEqualTo(released ? 2 : 1);
  }
}
