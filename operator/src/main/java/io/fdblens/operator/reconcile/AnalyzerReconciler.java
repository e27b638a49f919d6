package io.fdblens.operator.reconcile;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.operator.status.Assessment;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands each resource to its {@link ResourceReconciler}, writes its status and schedules the next
 * reconciliation.
 */
@ControllerConfiguration(name = "fdblens-operator", triggerReconcilerOnAllEvents = true)
public final class AnalyzerReconciler implements Reconciler<ProfileAnalyzer> {
  private static final Logger LOG = LoggerFactory.getLogger(AnalyzerReconciler.class);
  private static final Duration SOON = Duration.ofSeconds(1);

  private final SimpleInboundEventSource<ProfileAnalyzer> answers =
      new SimpleInboundEventSource<>("clickhouse");
  private final ClickHouseMonitor monitor = new ClickHouseMonitor(answers::propagateEvent);
  private final Map<ResourceID, ResourceReconciler> reconcilers = new ConcurrentHashMap<>();
  private final UnreadyMetric unready;
  private final OperatorSettings settings;
  private final EventWriter events;
  private final SharedServices shared;
  private volatile Supplier<List<ProfileAnalyzer>> cached = List::of;

  public AnalyzerReconciler(
      KubernetesClient client,
      OperatorSettings settings,
      Supplier<String> hashKey,
      MeterRegistry meters) {
    this.unready = new UnreadyMetric(meters);
    this.settings = settings;
    this.events = new EventWriter(client);
    Supplier<List<ProfileAnalyzer>> resources = () -> cached.get();
    ClaimRegistry claims = new ClaimRegistry(resources, Instant.now());
    CleanupSecrets secrets = new CleanupSecrets(client);
    ProfilingCleanup cleanup =
        new ProfilingCleanup(client, settings, secrets, claims, resources, meters);
    shared = new SharedServices(settings, hashKey, monitor, claims, secrets, cleanup, events);
  }

  /** Does the work that belongs to no resource. The leader calls it about once a second. */
  public void cleanUp() {
    shared.cleanup().step();
  }

  @Override
  public UpdateControl<ProfileAnalyzer> reconcile(
      ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    ResourceID id = ResourceID.fromResource(resource);
    if (context.isPrimaryResourceDeleted()) {
      reconcilers.remove(id);
      shared.claims().forget(resource);
      unready.forget(id);
      monitor.forget(id);
      DeletionReconciler.finishCleanupSecrets(resource, shared);
      return UpdateControl.noUpdate();
    }
    ResourceReconciler reconciler =
        reconcilers.compute(
            id,
            (key, old) ->
                old != null && old.serves(resource)
                    ? old
                    : new ResourceReconciler(resource.uid(), shared));
    if (resource.isMarkedForDeletion()) {
      return reconciler.delete(resource, context)
          ? UpdateControl.noUpdate()
          : UpdateControl.<ProfileAnalyzer>noUpdate().rescheduleAfter(SOON);
    }
    Assessment assessment = reconciler.converge(resource, context);

    AnalyzerStatus before = resource.reported();
    AnalyzerStatus status = assessment.toStatus(before, resource.generation(), Instant.now());
    unready.report(id, status);
    Duration delay = delay(status);
    monitor.pollAgain(id, delay);
    // The end of that poll triggers the next reconciliation. This is for when none runs, or it
    // hangs.
    Duration fallback = delay.plus(SOON);
    if (status.equals(before)) {
      return UpdateControl.<ProfileAnalyzer>noUpdate().rescheduleAfter(fallback);
    }
    new StatusEvents(events, resource).announce(assessment);
    ProfileAnalyzer patch = new ProfileAnalyzer();
    patch.setMetadata(
        new ObjectMetaBuilder()
            .withName(resource.name())
            .withNamespace(resource.namespace())
            .withUid(resource.uid())
            .build());
    patch.setStatus(status);
    return UpdateControl.patchStatus(patch).rescheduleAfter(fallback);
  }

  /** Retries for ever, in place of the SDK's limited retries, which an outage can outlast. */
  @Override
  public ErrorStatusUpdateControl<ProfileAnalyzer> updateErrorStatus(
      ProfileAnalyzer resource, Context<ProfileAnalyzer> context, Exception e) {
    boolean raced =
        Throwables.getCausalChain(e).stream()
            .anyMatch(
                cause ->
                    cause instanceof KubernetesClientException api
                        && (api.getCode() == HttpURLConnection.HTTP_CONFLICT
                            || api.getCode() == HttpURLConnection.HTTP_NOT_FOUND));
    if (!raced) {
      LOG.warn("{}/{}: will try again", resource.namespace(), resource.name(), e);
    }
    return ErrorStatusUpdateControl.<ProfileAnalyzer>noStatusUpdate()
        .withNoRetry()
        .rescheduleAfter(raced ? SOON.dividedBy(10) : settings.resync());
  }

  /**
   * A resource that is not ready is polled often at first, and less often the longer it stays so.
   */
  private Duration delay(AnalyzerStatus status) {
    if (status.isReady() || status.lastUpdateTime() == null) {
      return settings.resync();
    }
    Duration unchanged = Duration.between(Instant.parse(status.lastUpdateTime()), Instant.now());
    return Comparators.min(SOON.plus(unchanged.abs().dividedBy(2)), settings.resync());
  }

  @Override
  public List<EventSource<?, ProfileAnalyzer>> prepareEventSources(
      EventSourceContext<ProfileAnalyzer> context) {
    cached = () -> context.getPrimaryCache().list().toList();
    return List.of(
        answers,
        labelled(Deployment.class, context),
        labelled(Job.class, context),
        labelled(Pod.class, context));
  }

  private static <T extends HasMetadata> EventSource<T, ProfileAnalyzer> labelled(
      Class<T> type, EventSourceContext<ProfileAnalyzer> context) {
    return new InformerEventSource<>(
        InformerEventSourceConfiguration.from(type, ProfileAnalyzer.class)
            .withLabelSelector(ObjectLabels.ANALYZER)
            .withSecondaryToPrimaryMapper(AnalyzerReconciler::analyzerOf)
            .withItemStore(new StatusOnlyStore<>())
            .withInformerListLimit(100L)
            .build(),
        context);
  }

  private static Set<ResourceID> analyzerOf(HasMetadata object) {
    String name = object.getMetadata().getLabels().get(ObjectLabels.ANALYZER);
    return name == null
        ? Set.of()
        : Set.of(new ResourceID(name, object.getMetadata().getNamespace()));
  }
}
