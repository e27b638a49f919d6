package io.fdblens.sandbox.operator;

import static io.fdblens.sandbox.operator.Tenant.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.Child;
import io.fdblens.operator.api.Condition;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalFoundationDb.Size;
import io.fdblens.sandbox.Scratch;
import io.fdblens.sandbox.Servers;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the status says on three processes that are in trouble. The drill covers a surge. */
@SuppressWarnings("try") // The shop only has to be running.
class LiveOverloadTest extends SharedOperator {
  private Scratch scratch;
  private LocalFoundationDb fdb;
  private String clusterFile;

  @BeforeEach
  void startCluster(@TempDir Path home) {
    Servers.assume(LocalFoundationDb.class);
    scratch = new Scratch(home);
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
    tenant.create(clusterFile, "sampleRate: 0.1");

    assertThat(tenant.awaitReason("Throttled").status()).isEqualTo("True");
    assertThat(tenant.awaitEvent("Throttled").getType()).isEqualTo("Warning");
    assertThat(tenant.events()).noneMatch(event -> event.getMessage().contains("network"));
  }

  @Test
  void lossGivesAConditionAndAWarningThatNameTheSettings() {
    tenant.create(clusterFile, "sampleRate: 0.5", "readBudget: 100k", "bufferSize: 1M");
    assertThat(tenant.awaitCondition(Condition.HISTORY, "NoLoss").status()).isEqualTo("True");

    try (Child shop = ShopCommand.start(scratch, fdb, "--rate=80", "--profile-bytes=60000")) {
      Condition history = tenant.awaitCondition(Condition.HISTORY, "LosingHistory");
      assertThat(history.status()).isEqualTo("False");
      assertThat(history.message()).contains("readBudget", "bufferSize");
      assertThat(tenant.awaitEvent("LosingHistory").getType()).isEqualTo("Warning");
    }
  }

  @Test
  void clientsThatSampleByTheirOwnKnobAreNotCalledOff() {
    tenant.create(clusterFile);

    try (Child shop =
        ShopCommand.start(scratch, fdb, "--rate=20", "--knob=csi_sampling_probability=0.5")) {
      assertThat(tenant.awaitReason("ClientSampling").message())
          .contains("csi_sampling_probability");
      assertThat(tenant.resource().get().getStatus().sampleRate()).isNull();
      String notices =
          "SELECT message FROM notices(cluster = {cluster:String}, since = toUInt32(now()) - 600, until = toUInt32(now()), filters = map())";
      await()
          .untilAsserted(
              () ->
                  assertThat(tenant.ask(notices))
                      .anyMatch(notice -> notice.contains("csi_sampling_probability"))
                      .noneMatch(notice -> notice.contains("was off")));
    }
  }
}
