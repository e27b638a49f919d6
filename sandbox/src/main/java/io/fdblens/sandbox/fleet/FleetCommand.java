package io.fdblens.sandbox.fleet;

import static io.fdblens.sandbox.AppliedResource.OPERATOR_NAMESPACE;
import static java.util.concurrent.TimeUnit.MINUTES;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.RateLimiter;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.clickhouse.Schema;
import io.fdblens.engine.Child;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.sandbox.AppliedResource;
import io.fdblens.sandbox.Checkout;
import io.fdblens.sandbox.FakeHeartbeats;
import io.fdblens.sandbox.LocalKubernetes;
import io.fdblens.sandbox.ScratchDirectory;
import io.fdblens.sandbox.bench.ProcessUsage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the operator alone: the pods of its resources never run. */
@Command(
    name = "fleet",
    description =
        "Measure the operator with many resources, one of them on a server that never answers.",
    showDefaultValues = true)
public final class FleetCommand implements Callable<Integer> {
  private static final String OPERATOR = "fdblens-operator";

  @Option(names = "--resources", description = "How many ProfileAnalyzers to create.")
  int resources = 200;

  @Option(names = "--edits", description = "How many of them to edit, one after another.")
  int edits = 100;

  @Option(
      names = "--linger",
      paramLabel = "SECONDS",
      description = "How long to go on before reading the peak memory.")
  int linger = 60;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (resources < 1 || edits < 1) {
      throw new Problem(BadInput.USAGE, "--resources and --edits must be at least 1");
    }
    System.out.printf(
        "Load average before: %.1f on %d cores%n",
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        Runtime.getRuntime().availableProcessors());
    try (ScratchDirectory scratch = ScratchDirectory.temporary();
        ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        LocalClickHouse clickHouse = LocalClickHouse.start(scratch.directory("clickhouse").path());
        LocalKubernetes kubernetes =
            LocalKubernetes.startControlPlane(scratch.directory("kubernetes").path());
        Child operator = startOperator(kubernetes, scratch)) {
      KubernetesClient client = kubernetes.client();
      String namespace = kubernetes.newNamespace();
      try (var deployments = client.apps().deployments().inNamespace(namespace).inform();
          var jobs = client.batch().v1().jobs().inNamespace(namespace).inform()) {
        Stopwatch clock = Stopwatch.createStarted();
        for (int i = 0; i < resources; i++) {
          String url = i == 0 ? "http://127.0.0.1:" + silent.getLocalPort() : clickHouse.url();
          client.resource(resource(namespace, i, url)).create();
        }
        await(() -> count(deployments) == resources);
        System.out.printf(
            "%d Deployments exist after %.1f s%n", resources, clock.elapsed().toMillis() / 1000.0);
        awaitJobs(clickHouse, deployments, jobs, namespace);
        System.out.printf(
            "%d Jobs exist after %.1f s%n", resources - 1, clock.elapsed().toMillis() / 1000.0);

        List<Long> millis = new ArrayList<>();
        for (int i = 0; i < edits; i++) {
          millis.add(edit(client, deployments, namespace, i).toMillis());
        }
        Map<Integer, Double> at = Quantiles.percentiles().indexes(50, 95, 100).compute(millis);
        System.out.printf(
            "An edit reaches its Deployment in %.0f ms (median), %.0f ms (95th percentile), %.0f ms (worst)%n",
            at.get(50), at.get(95), at.get(100));
      }
      Duration before = cpu(operator);
      Thread.sleep(linger * 1000L);
      System.out.printf(
          "The operator then uses %d ms of CPU in %d s, and its peak resident memory is %d MB%n",
          cpu(operator).minus(before).toMillis(),
          linger,
          ProcessUsage.peakBytes(operator.process().pid()) / 1_000_000);
    }
    return 0;
  }

  /** Reports in place of the ingesters. The resource on the silent server gets no Job. */
  private void awaitJobs(
      LocalClickHouse clickHouse,
      SharedIndexInformer<Deployment> deployments,
      SharedIndexInformer<Job> jobs,
      String namespace)
      throws InterruptedException {
    try (ClickHouse database = new ClickHouse(Endpoint.open(clickHouse.url(), "fdb_profiles"))) {
      await(() -> Schema.isCurrent(database));
      RateLimiter beats = RateLimiter.create(1.0 / Heartbeat.PERIOD_SECONDS);
      await(
          () -> {
            if (beats.tryAcquire()) {
              Heartbeat.write(
                  database,
                  IntStream.range(1, resources)
                      .mapToObj(i -> namespace + "/db-" + i)
                      .map(
                          name ->
                              FakeHeartbeats.of(
                                  deployments.getStore().getByKey(name + "-ingester"), name, name))
                      .toList());
            }
            return count(jobs) == resources - 1;
          });
    }
  }

  /** Under the shipped service account, with the shipped JVM options. */
  private static Child startOperator(LocalKubernetes kubernetes, ScratchDirectory scratch) {
    AppliedResource.installOperator(kubernetes);
    Deployment shipped =
        kubernetes
            .client()
            .apps()
            .deployments()
            .inNamespace(OPERATOR_NAMESPACE)
            .withName(OPERATOR)
            .get();
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "KUBECONFIG", kubernetes.kubeconfigFor(OPERATOR_NAMESPACE, OPERATOR).toString()));
    shipped.getSpec().getTemplate().getSpec().getContainers().get(0).getEnv().stream()
        .filter(variable -> variable.getName().equals("JAVA_OPTS"))
        .forEach(variable -> environment.put(variable.getName(), variable.getValue()));
    return Checkout.fdblens(scratch.newLog("operator"), environment, "operator", "--image=fdblens")
        .awaitReady(
            "the operator",
            () ->
                kubernetes
                        .client()
                        .leases()
                        .inNamespace(OPERATOR_NAMESPACE)
                        .withName(OPERATOR)
                        .get()
                    != null);
  }

  private static ProfileAnalyzer resource(String namespace, int i, String url) {
    ProfileAnalyzer resource = new ProfileAnalyzer();
    resource.setMetadata(
        new ObjectMetaBuilder().withName("db-" + i).withNamespace(namespace).build());
    resource.setSpec(
        Map.of(
            "clusterFile",
            Map.of("connectionString", "db" + i + ":id@127.0.0.1:1"),
            "sampleRate",
            0.01,
            "prefixes",
            List.of("/users", "/orders"),
            "clickhouse",
            Map.of("url", url)));
    return resource;
  }

  private Duration edit(
      KubernetesClient client, SharedIndexInformer<Deployment> deployments, String namespace, int i)
      throws InterruptedException {
    String name = "db-" + i % resources;
    String prefix = "/edit-" + i + "/";
    Stopwatch clock = Stopwatch.createStarted();
    client
        .resources(ProfileAnalyzer.class)
        .inNamespace(namespace)
        .withName(name)
        .patch(
            PatchContext.of(PatchType.JSON_MERGE),
            client
                .getKubernetesSerialization()
                .asJson(Map.of("spec", Map.of("prefixes", List.of(prefix)))));
    await(
        () ->
            deployments
                .getStore()
                .getByKey(namespace + "/" + name + "-ingester")
                .getSpec()
                .getTemplate()
                .getMetadata()
                .getAnnotations()
                .toString()
                .contains(prefix));
    return clock.elapsed();
  }

  private static int count(SharedIndexInformer<? extends HasMetadata> informer) {
    return informer.getStore().listKeys().size();
  }

  private static void await(BooleanSupplier done) throws InterruptedException {
    Stopwatch clock = Stopwatch.createStarted();
    while (!done.getAsBoolean()) {
      if (clock.elapsed(MINUTES) >= 5) {
        throw new IllegalStateException("The operator did not get there in five minutes.");
      }
      Thread.sleep(5);
    }
  }

  private static Duration cpu(Child child) {
    return child.process().info().totalCpuDuration().orElseThrow();
  }
}
