package io.fdblens.ingester.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.testing.Rows;
import io.fdblens.testing.TestingProxy;
import io.fdblens.testing.TestingProxy.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded engine is of one release and has no replication, so a proxy plays the others. */
class DeploymentsTest {
  @Test
  void refusesAUrlThatLeadsToSeparateServers(@TempDir Path directory) {
    History history = new History();
    AtomicInteger requests = new AtomicInteger();
    try (LocalClickHouse other = LocalClickHouse.start(directory);
        TestingProxy balancer =
            new TestingProxy(
                request ->
                    request.forward(
                        requests.incrementAndGet() % 2 == 0 ? History.url() : other.url()))) {
      Schema.migrate(history.endpoint, Topology.SINGLE);

      assertThatThrownBy(() -> history.through(balancer.url()).ingest("release-2"))
          .hasMessageContainingAll("leads to separate servers", "name one server");
    }
    assertThat(history.attempts()).isZero();
  }

  @Test
  void refusesAReleaseThatIsTooOld() {
    try (TestingProxy proxy =
        new TestingProxy(
            request ->
                request
                    .forward(History.url())
                    .replacing("\"version\":\"[0-9.]+\"", "\"version\":\"25.3.6.56\""))) {
      assertThatThrownBy(() -> new History().through(proxy.url()).ingest("wrap-1"))
          .hasMessageContaining("is release 25.3.6.56, and fdblens needs 25.8 or newer");
    }
  }

  /** A third of the guarded requests reach a replica that has none of the rows, or one is down. */
  @Test
  void asksAgainWhenAReplicaLagsOrRestarts() {
    History history = new History().ingest("release-1");
    History lagging = History.alone().ingest("wrap-1");
    Random random = new Random(1);
    AtomicInteger inserts = new AtomicInteger();
    AtomicInteger refused = new AtomicInteger();
    try (TestingProxy balancer =
        new TestingProxy(
            request -> {
              boolean writes = request.inserts("attempts") || request.inserts("summaries");
              if (writes && inserts.incrementAndGet() % 15 == 0) {
                return Reply.status(503);
              }
              if ((writes || request.body().contains("throwIf")) && random.nextInt(3) == 0) {
                Reply reply =
                    request.inDatabase(lagging.endpoint.database()).forward(History.url());
                refused.addAndGet(reply.body().contains("ClickHouseBehind") ? 1 : 0);
                return reply;
              }
              return request
                  .forward(History.url())
                  .replacing("\"table_engine\":\"", "$0Replicated")
                  .replacing("\"identity\":\"", "$0replica-" + random.nextInt(2));
            })) {
      history
          .through(balancer.url())
          .ingest(Rows.recorded("release-2"), Map.of("readBudget", "500k"));
    }

    assertThat(refused).hasValueGreaterThan(5);
    assertThat(history.totals()).isEqualTo(new History().ingest("release-2").totals());
    assertThat(new History(lagging.endpoint, history.cluster).attempts()).isZero();
  }

  /**
   * The first read of each kind after a failure reaches a server with every summary and no rows.
   */
  @Test
  void recoversWholeThoughAReplicaHasTheCheckpointAndLacksTheAttempts() {
    History history = new History();
    History lagging = History.alone().ingest("wrap-1");
    String copy = lagging.endpoint.database();
    AtomicInteger summaries = new AtomicInteger();
    Set<String> misled = ConcurrentHashMap.newKeySet();
    try (TestingProxy balancer =
        new TestingProxy(
            request -> {
              if (request.inserts("summaries") && summaries.incrementAndGet() == 4) {
                history.rows(
                    "INSERT INTO " + copy + ".summaries SELECT * FROM summaries WHERE OURS");
                return Reply.NONE;
              }
              boolean readsRows = request.table().isEmpty() && request.body().contains("{through:");
              boolean ofBlame = request.uri().toString().contains("for_blame=true");
              if (readsRows && summaries.get() == 4 && misled.add(ofBlame + request.body())) {
                return request.inDatabase(copy).forward(History.url());
              }
              return request.forward(History.url());
            })) {
      history
          .through(balancer.url())
          .ingest(Rows.recorded("contention"), Map.of("readBudget", "1M"));
    }

    assertThat(misled).as("the marks, blame's rows and the unfinished batch").hasSize(3);
    assertThat(history.totals()).isEqualTo(new History().ingest("contention").totals());
  }

  @Test
  void worksWithTheDefaultsOfTheOldestRelease(@TempDir Path directory) {
    History.assumeClickHouse();
    String profile = "<profiles><default><compatibility>25.8</compatibility></default></profiles>";
    try (LocalClickHouse server =
        LocalClickHouse.start(
            directory, LocalClickHouse.Options.defaults().withUsersXml(profile))) {
      History history = new History(Endpoint.open(server.url(), "lts"));
      History newest = new History();
      for (History one : List.of(history, newest)) {
        one.ingest("contention");
      }

      String findings =
          "SELECT * FROM findings(cluster = {cluster:String}, since = 0, until = 2000000000, filters = map())";
      assertThat(history.totals()).isEqualTo(newest.totals());
      assertThat(history.rows(findings)).isNotEmpty().isEqualTo(newest.rows(findings));
    }
  }
}
