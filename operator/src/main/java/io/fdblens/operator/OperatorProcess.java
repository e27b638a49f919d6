package io.fdblens.operator;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.reconcile.AnalyzerReconciler;
import io.fdblens.operator.reconcile.OperatorSettings;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.OperatorException;
import io.javaoperatorsdk.operator.RegisteredController;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Constants;
import io.javaoperatorsdk.operator.health.InformerHealthIndicator;
import io.javaoperatorsdk.operator.health.InformerWrappingEventSourceHealthIndicator;
import io.javaoperatorsdk.operator.monitoring.micrometer.MicrometerMetricsV2;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One replica of the operator. It watches from the start, and acts once it holds the lease. */
public final class OperatorProcess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorProcess.class);
  private static final String LEASE = "fdblens-operator";

  private final KubernetesClient client = connect();
  private final Supplier<String> hashKey = Suppliers.memoize(() -> HashKey.createOrRead(client));
  private final String identity =
      System.getenv().getOrDefault("HOSTNAME", "fdblens") + "_" + UUID.randomUUID();
  private final CountDownLatch leaseLost = new CountDownLatch(1);
  private final Operator operator;
  private final AnalyzerReconciler reconciler;
  private final RegisteredController<ProfileAnalyzer> controller;
  private final Set<String> namespaces;
  private volatile boolean started;
  private volatile boolean leading;
  private volatile boolean closing;

  /**
   * No namespaces means all. The lease and the hash key are in the namespace of the operator's own
   * credentials.
   */
  public OperatorProcess(OperatorSettings settings, Set<String> namespaces, MeterRegistry meters) {
    this.namespaces = namespaces;
    // The SDK's builder leaves a replica running after it loses the lease, so the caller ends the
    // process.
    LeaderCallbacks callbacks =
        new LeaderCallbacks(() -> leading = true, leaseLost::countDown, leader -> {});
    operator =
        new Operator(
            config ->
                config
                    .withKubernetesClient(client)
                    .withCloseClientOnStop(false)
                    .withConcurrentReconciliationThreads(8)
                    .withReconciliationTerminationTimeout(Duration.ofSeconds(3))
                    // One of several namespaces may have been deleted, along with its Role.
                    .withStopOnInformerErrorDuringStartup(namespaces.size() < 2)
                    .withCacheSyncTimeout(Duration.ofSeconds(60))
                    .withMetrics(MicrometerMetricsV2.newBuilder(meters).build())
                    .withLeaderElectionConfiguration(
                        LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(LEASE)
                            .withIdentity(identity)
                            .withLeaderCallbacks(callbacks)
                            .build()));
    reconciler =
        new AnalyzerReconciler(
            client, isOpenShift() ? settings.withAssignedUsers() : settings, hashKey, meters);
    controller =
        operator.register(
            reconciler,
            config ->
                config.settingNamespaces(
                    namespaces.isEmpty() ? Constants.DEFAULT_NAMESPACES_SET : namespaces));
    Gauge.builder("fdblens.operator.leader", () -> leading ? 1 : 0)
        .description("Whether this replica holds the lease")
        .register(meters);
  }

  private boolean isOpenShift() {
    try {
      return client.getApiGroup("security.openshift.io") != null;
    } catch (KubernetesClientException e) {
      throw unavailable(e);
    }
  }

  private Problem unavailable(RuntimeException e) {
    return new Problem(
        "KubernetesUnavailable",
        "cannot start on the API server at %s (%s); check the kubeconfig and the operator's roles"
            .formatted(client.getMasterUrl(), Throwables.getRootCause(e)),
        e);
  }

  private static KubernetesClient connect() {
    try {
      Config config = new ConfigBuilder().withRequestRetryBackoffLimit(3).build();
      // A kubeconfig need not name one, and the SDK would then have no place for the lease.
      config.setNamespace(requireNonNullElse(config.getNamespace(), "default"));
      return new KubernetesClientBuilder().withConfig(config).build();
    } catch (KubernetesClientException e) {
      throw new Problem(
          BadInput.KUBECONFIG, "cannot read the kubeconfig; check it with kubectl config view", e);
    }
  }

  /** Runs until it is closed. Throws if the lease is lost, and the process must then end. */
  public void run() {
    try {
      if (client.getApiResources(Specs.GROUP + "/" + Specs.VERSION) == null) {
        throw new Problem(
            "CrdMissing", "the ProfileAnalyzer CRD is not installed; apply the directory crds/");
      }
      // Read now, so that an operator that may not read its hash key stops and says so.
      var unused = hashKey.get();
      operator.start();
    } catch (OperatorException | KubernetesClientException e) {
      throw unavailable(e);
    }
    started = true;
    LOG.info("Watching {}", namespaces.isEmpty() ? "all namespaces" : namespaces);
    while (!Uninterruptibles.awaitUninterruptibly(leaseLost, Duration.ofSeconds(1))) {
      if (leading && !closing) {
        reconciler.cleanUp();
      }
    }
    if (!closing) {
      throw new Problem(
          "LeaseLost", "this replica lost the lease, and stops so that two never act at once");
    }
  }

  public Optional<Problem> readinessProblem() {
    return started
        ? Optional.empty()
        : Optional.of(new Problem("Starting", "the operator is listing its objects"));
  }

  /** Present if every watch on some kind of object is down, which the SDK's own check misses. */
  public Optional<Problem> livenessProblem() {
    boolean notWatching =
        started
            && controller
                .getControllerHealthInfo()
                .informerEventSourceHealthIndicators()
                .values()
                .stream()
                .anyMatch(OperatorProcess::watchesNothing);
    return notWatching
        ? Optional.of(new Problem("NotWatching", "a watch on the API server is down"))
        : Optional.empty();
  }

  private static boolean watchesNothing(InformerWrappingEventSourceHealthIndicator<?> source) {
    return source.informerHealthIndicators().values().stream()
        .noneMatch(InformerHealthIndicator::isWatching);
  }

  /**
   * Gives up the lease once the work has stopped, so that the next replica need not wait it out.
   */
  @Override
  public void close() {
    closing = true;
    operator.stop();
    try {
      Lease lease = leading ? client.leases().withName(LEASE).get() : null;
      if (lease != null && identity.equals(lease.getSpec().getHolderIdentity())) {
        lease.getSpec().setHolderIdentity("");
        lease.getSpec().setLeaseDurationSeconds(1);
        client.resource(lease).update();
      }
    } catch (KubernetesClientException e) {
      LOG.info("The lease is left to expire: {}", e.getMessage());
    }
    client.close();
  }
}
