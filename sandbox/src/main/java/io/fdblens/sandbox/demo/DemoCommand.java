package io.fdblens.sandbox.demo;

import io.fdblens.core.Problem;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.HistoryQueries;
import io.fdblens.sandbox.KubernetesPrograms;
import io.fdblens.sandbox.LocalFoundationDb;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.StartedServers;
import io.fdblens.sandbox.TemplateFiles;
import io.fdblens.sandbox.Wait;
import io.fdblens.sandbox.shop.ShopCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The README's first command. */
@Command(
    name = "demo",
    description = "Run the operator, an ingester and their servers locally, and print a report.")
public final class DemoCommand implements Callable<Integer> {
  private static final String CAPTURE = "release-2.fdbkv.gz";
  private static final int RELEASE_AT = 10;
  private static final int FIX_AT = 120;
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @Option(names = "--keep", description = "Leave everything running until Ctrl-C.")
  private boolean keep;

  @Option(names = "--recorded", description = "Use the capture even if FoundationDB is installed.")
  private boolean recorded;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Where to write the HTML report. Default: target/demo.html in the checkout.")
  private Path html = Checkout.file("target/demo.html");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<String> missing = LocalKubernetes.unavailable().or(LocalClickHouse::unavailable);
    if (missing.isPresent()) {
      throw new Problem("MissingServer", "The demo cannot run: " + missing.get());
    }
    try (StartedServers started = new StartedServers()) {
      ScratchDirectory home = started.directory();
      System.out.println("Starting ClickHouse and Kubernetes on loopback...");
      LocalClickHouse clickHouse = started.own(LocalClickHouse.start(home.file("clickhouse")));
      LocalKubernetes kubernetes = started.own(LocalKubernetes.start(home.file("kubernetes")));
      System.out.println("Installing the operator from manifests/base...");
      AppliedResource.installOperator(kubernetes);

      AppliedResource analyzer = new AppliedResource(kubernetes, "shop");
      HistoryQueries history = new HistoryQueries(clickHouse);
      Optional<String> whyRecorded =
          recorded ? Optional.of("You asked for it") : LocalFoundationDb.unavailable();
      if (whyRecorded.isPresent()) {
        System.out.printf(
            "The data is RECORDED, from captures/%s. %s.%n", CAPTURE, whyRecorded.get());
        replay(analyzer, history);
      } else {
        System.out.println("The data is LIVE, from a shop on a FoundationDB that starts now.");
        play(started, analyzer, history);
      }

      System.out.println("\n$ kubectl get profileanalyzers");
      System.out.print(kubernetes.kubectl("get", "profileanalyzers"));
      report(home, history);
      if (keep) {
        stayUp(kubernetes, clickHouse);
      }
    }
    return 0;
  }

  private static void replay(AppliedResource analyzer, HistoryQueries history) throws IOException {
    Path claim = analyzer.kubernetes().pods().claim("default", "captures");
    Files.copy(Checkout.file("captures/" + CAPTURE), claim.resolve(CAPTURE));
    apply(analyzer, "recorded.yaml", Map.of("CLICKHOUSE", history.server().url()));
    awaitRows(analyzer, history, "capture_is_read.sql");
  }

  private static void play(
      StartedServers started, AppliedResource analyzer, HistoryQueries history) {
    ScratchDirectory home = started.directory();
    LocalFoundationDb cluster = started.own(LocalFoundationDb.start(home.file("foundationdb")));
    apply(
        analyzer,
        "live.yaml",
        Map.of("CLICKHOUSE", history.server().url(), "CONNECTION", cluster.connectionString()));
    started.own(
        ShopCommand.start(home, cluster, "--release-at=" + RELEASE_AT, "--fix-at=" + FIX_AT));
    System.out.printf(
        "The shop is open, and deploys a bad release in %d s. Its conflicts show in about a minute...%n",
        RELEASE_AT);
    awaitRows(analyzer, history, "release_is_blamed.sql");
  }

  private static void awaitRows(AppliedResource analyzer, HistoryQueries history, String count) {
    String sql = TemplateFiles.fill(DemoCommand.class, count, Map.of());
    if (!Wait.until(PATIENCE, () -> history.value(sql).asLong() > 0)) {
      throw new Problem("NoRows", "The profiles did not arrive: " + analyzer.ready().getMessage());
    }
  }

  private static void apply(AppliedResource analyzer, String template, Map<String, ?> values) {
    String resource = TemplateFiles.fill(DemoCommand.class, template, values);
    System.out.print("Applying this resource, and waiting for Ready:\n\n" + resource.indent(4));
    analyzer.kubernetes().apply(resource);
    analyzer.awaitReady();
    System.out.println("\nIt is Ready.");
  }

  private void report(ScratchDirectory home, HistoryQueries history) throws IOException {
    String source = "--clickhouse=" + history.server().url();
    System.out.println("\n$ fdblens report " + source);
    System.out.print(home.run(Checkout.command().toString(), "report", source));
    Files.createDirectories(html.toAbsolutePath().resolveSibling(""));
    home.run(
        Checkout.command().toString(),
        "report",
        source,
        "--format=html",
        "--output=" + html.toAbsolutePath());
    System.out.println("\nThe same report with charts: " + html.toAbsolutePath());
  }

  private static void stayUp(LocalKubernetes kubernetes, LocalClickHouse clickHouse)
      throws InterruptedException {
    System.out.printf(
        """

        Everything keeps running until you press Ctrl-C. In another terminal:

            %s --kubeconfig %s describe profileanalyzer shop
            curl '%s/?database=fdb_profiles' -d 'SELECT count() FROM transactions'
        """,
        KubernetesPrograms.find("kubectl"), kubernetes.kubeconfig(), clickHouse.url());
    Thread.currentThread().join();
  }
}
