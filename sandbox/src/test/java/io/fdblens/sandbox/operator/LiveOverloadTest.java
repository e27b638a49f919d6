package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.TeamNamespace.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.Child;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ConditionType;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalFoundationDb.Size;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the status says on three processes that are in trouble. The drill covers a surge. */
@SuppressWarnings("try") // The shop only has to be running.
class LiveOverloadTest extends SharedOperatorBase {
  private ScratchDirectory scratch;
  private LocalFoundationDb fdb;
  private String clusterFile;

  @BeforeEach
  void startCluster(@TempDir Path home) {
    Servers.assume(LocalFoundationDb.class);
    scratch = new ScratchDirectory(home);
    fdb = LocalFoundationDb.start(home, Size.THREE_PROCESSES);
    clusterFile = "clusterFile: {connectionString: '%s'}".formatted(fdb.connectionString());
  }

  @AfterEach
  void stopCluster() {
    if (fdb != null) {
      fdb.close();
    }
  }

  @Test
  void throttlingIsNamedAndTheResourceStaysReady() {
    fdb.starveBatchPriority();
    team.create(clusterFile, "sampleRate: 0.1");

    assertThat(team.awaitReason("Throttled").status()).isEqualTo("True");
    assertThat(team.awaitEvent("Throttled").getType()).isEqualTo("Warning");
    assertThat(team.events()).noneMatch(event -> event.getMessage().contains("network"));
  }

  @Test
  void lossGivesAConditionAndAWarningThatNameTheSettings() {
    team.create(clusterFile, "sampleRate: 0.5", "readBudget: 100k", "bufferSize: 1M");
    assertThat(team.awaitCondition(ConditionType.HISTORY, "NoLoss").status()).isEqualTo("True");

    try (Child shop = ShopCommand.start(scratch, fdb, "--rate=80", "--profile-bytes=60000")) {
      Condition history = team.awaitCondition(ConditionType.HISTORY, "LosingHistory");
      assertThat(history.status()).isEqualTo("False");
      assertThat(history.message()).contains("readBudget", "bufferSize");
      assertThat(team.awaitEvent("LosingHistory").getType()).isEqualTo("Warning");
    }
  }

  @Test
  void clientsThatSampleByTheirOwnKnobAreNotCalledOff() {
    team.create(clusterFile);

    try (Child shop =
        ShopCommand.start(scratch, fdb, "--rate=20", "--knob=csi_sampling_probability=0.5")) {
      assertThat(team.awaitReason("ClientSampling").message()).contains("csi_sampling_probability");
      assertThat(team.resource().get().getStatus().sampleRate()).isNull();
      String notices =
          "SELECT message FROM notices(cluster = {cluster:String}, since = toUInt32(now()) - 600, until = toUInt32(now()), filters = map())";
      await()
          .untilAsserted(
              () ->
                  assertThat(team.ask(notices))
                      .anyMatch(notice -> notice.contains("csi_sampling_probability"))
                      .noneMatch(notice -> notice.contains("was off")));
    }
  }
}
