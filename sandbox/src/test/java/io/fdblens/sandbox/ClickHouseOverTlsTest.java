package io.fdblens.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Servers.class)
class ClickHouseOverTlsTest {
  @TempDir Path directory;

  @Test
  void ingestTrustsTheGivenAuthorityAndNoOther(LocalClickHouse clickHouse) {
    Servers.program("openssl");
    Certificate right = Certificate.create(new ScratchDirectory(directory.resolve("right")));
    Certificate wrong = Certificate.create(new ScratchDirectory(directory.resolve("wrong")));
    try (var relay = new TlsRelay(right, clickHouse.url())) {
      Child refused = ingest(relay, wrong);
      ingest(relay, right).awaitSuccess("ingest");

      HistoryQueries history = new HistoryQueries(clickHouse, "private_ca");
      assertThat(history.value("SELECT count() FROM operations").asLong()).isEqualTo(27);
      assertThat(refused.process().onExit().join().exitValue()).isOne();
      assertThat(refused.output()).hasLineCount(1).contains("TLS", "check the CA");
    }
  }

  private Child ingest(TlsRelay relay, Certificate authority) {
    return Checkout.fdblens(
        new ScratchDirectory(directory).newLog("ingest"),
        Map.of(),
        "ingest",
        "--once",
        "--capture=" + Checkout.file("captures/wrap-1.fdbkv.gz"),
        "--clickhouse=" + relay.url(),
        "--clickhouse-ca=" + authority.file(),
        "--database=private_ca");
  }
}
