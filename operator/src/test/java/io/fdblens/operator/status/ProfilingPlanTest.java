package io.fdblens.operator.status;

import static io.fdblens.operator.TestingResources.CREATED;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fdblens.operator.TestingResources;
import io.fdblens.operator.objects.Workloads;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfilingPlanTest {
  @ParameterizedTest(name = "a Job for {0} that is {1}, and rate {2} seen {3} s later: {4}, {5}")
  @CsvSource({
    "   ,         , 0.1,  0, CREATE, Applying",
    "0.1, Running , 0.1,  0, NONE,   Applying",
    "0.5, Running , 0.1,  0, DELETE, Applying",
    "0.5, Complete, 0.1,  1, DELETE, Applying",
    "0.1, Complete, 0.1,  1, NONE,   InForce",
    "0.1, Complete, 0.5,  1, NONE,   Confirming",
    "0.1, Complete,    , 60, NONE,   Confirming",
    "0.1, Complete, 0.5, 60, DELETE, ProfilingDrifted",
    "0.1, Failed  , 0.5,  1, NONE,   JobFailed",
    "0.1, Failed  , 0.5, 60, DELETE, JobFailed",
    "0.1, Failed  , 0.1, 60, NONE,   InForce"
  })
  void movesTowardsARateOfOneInTen(
      Double jobRate,
      String state,
      Double seenRate,
      int secondsLater,
      ProfilingPlan.Step step,
      String reason) {
    Job job =
        jobRate == null
            ? null
            : new JobBuilder(
                    TestingResources.workloads("sampleRate: " + jobRate)
                        .setProfiling(jobRate, "id"))
                .withNewStatus()
                .addNewCondition()
                .withType(state)
                .withStatus("True")
                .withLastTransitionTime(CREATED.toString())
                .endCondition()
                .endStatus()
                .build();
    Instant now = CREATED.plusSeconds(secondsLater);
    var observed =
        new ProfilingPlan.Observed(
            job,
            List.of(),
            seenRate == null ? null : TestingResources.heartbeat("p", "h", 0, "id", seenRate, 0),
            ClickHouseState.NONE.answered(now, List.of()),
            now);
    Workloads wanted = TestingResources.workloads("sampleRate: 0.1");
    ProfilingPlan plan =
        ProfilingPlan.of(wanted.spec(), null, wanted.setProfiling(0.1, null), observed);
    assertThat(plan.step()).isEqualTo(step);
    assertThat(plan.result().reason()).isEqualTo(reason);
  }
}
