package io.fdblens.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fdblens.operator.Samples;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngesterHealthTest {
  private static String reason(String podStatus, String beatPod, String beatHash, double age) {
    Pod pod =
        new KubernetesSerialization()
            .unmarshal(
                "kind: Pod\nmetadata: {name: p, creationTimestamp: t, annotations: {fdblens.io/config-hash: new}}\nstatus: "
                    + podStatus,
                Pod.class);
    Sighting sighting =
        new Sighting(
            Samples.CREATED,
            Verdict.ok("Current", ""),
            List.of(Samples.heartbeat(beatPod, beatHash, age, "", 0, 0)));
    return IngesterHealth.of("new", null, List.of(pod), sighting).verdict().reason();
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
