package io.fdblens.sandbox.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Certificate;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.StartedServers;
import io.fdblens.sandbox.TemplateFiles;
import io.fdblens.sandbox.TlsRelay;
import io.fdblens.sandbox.shop.ShopCommand;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What the drill runs on: the load generator and one resource, with TLS to both databases. */
final class DrillEnvironment {
  static final double FIRST_RATE = 0.5;
  static final int USUAL_REQUESTS = 40;
  // Before the surge. Twenty times this many a second must still fit on two cores.
  static final int QUIET_REQUESTS = 10;
  // More samples a second than USUAL_REQUESTS gives, so that only the surge reaches it.
  static final int CEILING = 32;

  // About a minute of the shop's records.
  static final String BUFFER = "2MB";

  final LocalClickHouse clickHouse;
  final LocalKubernetes kubernetes;
  final LocalFoundationDb foundationDb;
  final HistoryQueries history;
  final AppliedResource analyzer;
  final BufferObserver observer;
  private final StartedServers started;
  private final ScratchDirectory home;
  private String password = UUID.randomUUID().toString();
  private Child shop;

  DrillEnvironment(StartedServers started) {
    this.started = started;
    home = started.directory();
    var options = LocalClickHouse.Options.defaults().withUsersXml(users());
    clickHouse = started.own(LocalClickHouse.start(home.file("clickhouse"), options));
    history = new HistoryQueries(clickHouse);
    ScratchDirectory fdbHome = home.directory("foundationdb");
    foundationDb =
        started.own(
            LocalFoundationDb.startWithTls(fdbHome.path(), LocalFoundationDb.Size.THREE_PROCESSES));
    kubernetes = started.own(LocalKubernetes.start(home.file("kubernetes")));
    Certificate certificate = foundationDb.certificate().orElseThrow();
    observer = started.own(new BufferObserver(observerFile(), certificate));
    shop = openShop(USUAL_REQUESTS);
    TlsRelay https = started.own(new TlsRelay(certificate, clickHouse.url()));
    analyzer = new AppliedResource(kubernetes, "drill");
    AppliedResource.installOperator(kubernetes);
    publish();
    kubernetes.apply(
        template(
            "analyzer.yaml",
            Map.of(
                "CERTIFICATE",
                base64(fdbHome.read("tls.crt")),
                "KEY",
                base64(fdbHome.read("tls.key")),
                "RATE",
                FIRST_RATE,
                "CEILING",
                CEILING,
                "BUFFER",
                BUFFER,
                "CLICKHOUSE",
                https.url())));
  }

  /** Writes the current connection string and password to the ConfigMap and the Secret. */
  void publish() {
    kubernetes.apply(
        template(
            "references.yaml",
            Map.of("CONNECTION", foundationDb.connectionString(), "PASSWORD", password)));
  }

  /** Changes the password in ClickHouse only. */
  void rotatePassword() {
    password = UUID.randomUUID().toString();
    clickHouse.restartWithUsers(users());
  }

  void rebuildCluster() {
    closeShop();
    foundationDb.rebuild();
    observer.reopen(observerFile());
    shop = openShop(USUAL_REQUESTS);
  }

  void reopenShop(int requestsPerSecond) {
    closeShop();
    shop = openShop(requestsPerSecond);
  }

  void closeShop() {
    shop.kill();
  }

  Audit audit() {
    Map<String, Audit.Stored> stored = new HashMap<>();
    for (JsonNode row : history.query(template("attempts.sql", Map.of()))) {
      stored.put(
          row.path("id").asText(),
          new Audit.Stored(row.path("copies").asLong(), row.path("rate").asDouble()));
    }
    List<Audit.Gap> gaps =
        history.query(template("gaps.sql", Map.of())).stream()
            .map(
                row ->
                    new Audit.Gap(
                        row.path("from").asDouble(),
                        row.path("to").asDouble(),
                        row.path("reason").asText(),
                        row.path("estimate").asLong()))
            .toList();
    return new Audit(observer.attempts(), observer.rates(), stored, gaps);
  }

  private Child openShop(int requestsPerSecond) {
    return started.own(
        ShopCommand.start(home, foundationDb, "--rate=" + requestsPerSecond, "--count"));
  }

  /** A second shop, with which a quiet one's traffic is twenty times as high. */
  Child openSurge() {
    return started.own(
        ShopCommand.start(
            home,
            foundationDb,
            "--rate=" + 19 * QUIET_REQUESTS,
            "--release-at=9999",
            "--fix-at=9999",
            "--count"));
  }

  /** The attempts between two Unix times: as both shops counted them, and as they are stored. */
  record AttemptCounts(long counted, long sampled, double estimated) {}

  AttemptCounts traffic(Child surge, long from, long to) {
    JsonNode stored = history.query(template("traffic.sql", Map.of("FROM", from, "TO", to))).get(0);
    return new AttemptCounts(
        ShopCommand.attempts(shop, from, to) + ShopCommand.attempts(surge, from, to),
        stored.path("sampled").asLong(),
        stored.path("estimated").asDouble());
  }

  private Path observerFile() {
    return home.write("observer-" + UUID.randomUUID(), foundationDb.connectionString());
  }

  private String users() {
    return template("users.xml", Map.of("PASSWORD", password));
  }

  private static String template(String name, Map<String, ?> values) {
    return TemplateFiles.fill(DrillEnvironment.class, name, values);
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
