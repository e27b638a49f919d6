package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import io.fdblens.testing.TestingProxy;
import io.fdblens.testing.TestingProxy.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiesTest {
  private final History history = new History();
  private final AtomicInteger refused = new AtomicInteger();

  private TestingProxy limitedTo(int bodyBytes) {
    return new TestingProxy(
        request -> {
          if (request.body().length() <= bodyBytes) {
            return request.forward(History.url());
          }
          refused.incrementAndGet();
          return Reply.status(413);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1_000_000, 300_000})
  void aCaptureArrivesWholeThroughALimitOnTheBody(int limit) {
    try (TestingProxy proxy = limitedTo(limit)) {
      history.through(proxy.url()).ingest("release-2");
    }

    assertThat(refused).hasValueBetween(1, 10);
    assertThat(history.attempts()).isEqualTo(16056);
    assertThat(history.totals()).isEqualTo(new History().ingest("release-2").totals());
    assertThat(history.gaps()).isEmpty();
  }

  @Test
  void aCommittedBatchWhoseSummaryIsTooLargeIsSummarisedInPieces() {
    try (TestingProxy proxy =
        new TestingProxy(
            request ->
                request.inserts("summaries") && request.body().length() > 40_000
                    ? Reply.status(413)
                    : request.forward(History.url()))) {
      history.through(proxy.url()).ingest("release-2");
    }

    assertThat(history.totals()).isEqualTo(new History().ingest("release-2").totals());
  }

  @Test
  void aRecordThatNoRequestCanCarryIsAGapAndCostsNoOther(@TempDir Path directory) {
    Path file = directory.resolve("capture");
    Random random = new Random(1);
    try (CaptureBuilder capture = new CaptureBuilder(file, 1_700_000_000, 1)) {
      capture.settings(1, 1, 100_000_000);
      RecordBuilder large = capture.attempt(2);
      for (int i = 0; i < 100; i++) {
        byte[] key = new byte[5000];
        random.nextBytes(key);
        key[0] = 'k';
        large.get(key, 1, 0.001);
      }
      capture.flush(10, List.of(capture.attempt(2).get("/a"), large, capture.attempt(2).get("/b")));
    }

    try (TestingProxy proxy = limitedTo(200_000)) {
      history.through(proxy.url()).ingest(file);
    }

    assertThat(history.attempts()).isEqualTo(2);
    assertThat(history.gaps()).containsExactly("oversized 1");
  }

  @Test
  void aSteadyBatchTakesTwoRequests() {
    history.ingest("wrap-1");
    List<String> requests = new CopyOnWriteArrayList<>();
    try (TestingProxy proxy =
        new TestingProxy(
            request -> {
              requests.add(request.table());
              return request.forward(History.url());
            })) {
      new History()
          .through(proxy.url())
          .ingest(Rows.recorded("release-2"), Map.of("readBudget", "500k"));
    }

    // The first batch is read back. Heartbeats and the check of the schema go by the clock.
    requests.removeIf("heartbeats"::equals);
    List<String> steady =
        requests.subList(requests.indexOf("summaries") + 2, requests.lastIndexOf("summaries") + 1);
    assertThat(String.join(" ", steady) + " ").matches("(attempts summaries +){10,}");
    assertThat(steady).filteredOn(String::isEmpty).hasSizeLessThan(steady.size() / 4);
  }

  @Test
  void followsARedirectToTheSamePathWithASlash() {
    try (TestingProxy proxy =
        new TestingProxy(
            request ->
                switch (request.uri().getPath()) {
                  case "/clickhouse/" -> request.forward(History.url());
                  case "/clickhouse" ->
                      new Reply(301, Map.of("Location", List.of("/clickhouse/")), "");
                  default -> Reply.status(404);
                })) {
      History unmigrated = History.alone();

      unmigrated.through(proxy.url() + "/clickhouse").ingest("wrap-1");

      assertThat(unmigrated.attempts()).isEqualTo(4);
    }
  }

  @Test
  void namesTheLoginWhenAProxyRefusesIt() {
    try (TestingProxy proxy = new TestingProxy(request -> Reply.status(401))) {
      assertThatThrownBy(() -> history.through(proxy.url()).ingest("wrap-1"))
          .hasMessageContainingAll("a proxy in front of", "refused the login");
    }
  }

  @Test
  void refusesAPortThatCannotExist() {
    assertThatThrownBy(() -> Endpoint.open("http://clickhouse:81234", "x"))
        .hasMessageContaining("a port up to 65535");
  }
}
