package io.fdblens.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fdblens.operator.TestingResources;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngesterHealthTest {
  private static CheckResult result(String podStatus, ClickHouseState state) {
    Pod pod =
        new KubernetesSerialization()
            .unmarshal(
                "kind: Pod\nmetadata: {name: p, creationTimestamp: t, annotations: {fdblens.io/config-hash: new}}\nstatus: "
                    + podStatus,
                Pod.class);
    return IngesterHealth.of("new", null, List.of(pod), state).result();
  }

  private static ClickHouseState heard(
      ClickHouseState before, String pod, String hash, double age) {
    return before.answered(
        TestingResources.CREATED, List.of(TestingResources.heartbeat(pod, hash, age, "", 0, 0)));
  }

  private static String reason(String podStatus, String beatPod, String beatHash, double age) {
    return result(podStatus, heard(ClickHouseState.NONE, beatPod, beatHash, age)).reason();
  }

  @ParameterizedTest(name = "{0} s after an outage: {1}")
  @CsvSource({"1, Connecting", "20, Connecting", "40, HeartbeatMissing"})
  void anIngesterGetsTimeToFindThatClickHouseIsBack(int seconds, String reason) {
    ClickHouseState outage =
        ClickHouseState.failed(
            TestingResources.CREATED.minusSeconds(seconds),
            CheckResult.failed("ClickHouseUnreachable", ""));
    ClickHouseState back = outage.answered(outage.at().plusSeconds(1), List.of());
    assertThat(result("{}", heard(back, "p", "new", 300)).reason()).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({"2025-12-31T23:59:59Z, PodNotReady", "2025-12-31T23:59:30Z, Starting"})
  void aPodThatTurnsUnreadyAfterItsHeartbeatIsNotStarting(String since, String reason) {
    String status = "{conditions: [{type: Ready, status: 'False', lastTransitionTime: '%s'}]}";
    assertThat(reason(status.formatted(since), "p", "new", 10)).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({"0, kubectl logs p -c c", "1, kubectl logs p -c c --previous"})
  void aCrashPointsToALogThatExists(int restarts, String command) {
    String status =
        "{containerStatuses: [{name: c, restartCount: %d, state: {terminated: {exitCode: 1}}}]}";
    assertThat(result(status.formatted(restarts), ClickHouseState.NONE).message())
        .endsWith(command);
  }

  @ParameterizedTest
  @CsvSource({
    "p, new, 5, Ingesting",
    "old-pod, new, 5, Starting",
    "p, old, 5, Starting",
    "p, new, 60, HeartbeatMissing"
  })
  void onlyAFreshHeartbeatOfTodaysPodCounts(String pod, String hash, double age, String reason) {
    assertThat(reason("{conditions: [{type: Ready, status: 'True'}]}", pod, hash, age))
        .isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          lastState: {terminated: {exitCode: 137, reason: OOMKilled}}                   | OutOfMemory
          lastState: {terminated: {exitCode: 3}}                                        | OutOfMemory
          lastState: {terminated: {exitCode: 137, reason: Error}}                       | Restarted
          state: {terminated: {exitCode: 1, message: 'ClickHouseLoginRefused: no'}}     | ClickHouseLoginRefused
          state: {terminated: {exitCode: 2, message: 'InvalidUsage: Unknown option: x'}} | ImageTooOld
          state: {terminated: {exitCode: 1}}                                            | Crashed
          state: {waiting: {reason: ImagePullBackOff}}                                  | ImagePullFailed
          state: {waiting: {reason: CreateContainerConfigError, message: no secret}}    | ContainerNotStarted
          state: {waiting: {reason: ContainerCreating}}                                 | Starting
          state: {running: {startedAt: '2025-12-31T23:59:58Z'}}, lastState: {terminated: {exitCode: 1}} | Crashed
          state: {running: {startedAt: '2025-12-31T23:00:00Z'}}, lastState: {terminated: {exitCode: 1}} | Starting
          """)
  void aPodsTroubleOutweighsItsLastHeartbeat(String container, String reason) {
    assertThat(reason("{containerStatuses: [{name: c, " + container + "}]}", "p", "new", 5))
        .isEqualTo(reason);
  }
}
