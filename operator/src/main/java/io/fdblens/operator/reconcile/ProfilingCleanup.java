package io.fdblens.operator.reconcile;

import com.google.common.collect.Comparators;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.JobProgress;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns profiling off from the operator's own namespace, for each {@link CleanupSecret} that is
 * due. A failure is reported there, by an event and a metric, and tried again for a week.
 */
final class ProfilingCleanup {
  private static final Logger LOG = LoggerFactory.getLogger(ProfilingCleanup.class);
  private static final Duration GIVE_UP_AFTER = Duration.ofDays(7);
  private static final Duration SHORTEST_TRY = Duration.ofSeconds(30);

  private final KubernetesClient client;
  private final OperatorSettings settings;
  private final CleanupSecrets secrets;
  private final ClaimRegistry claims;
  private final Supplier<List<ProfileAnalyzer>> resources;
  private final EventWriter events;
  private final MultiGauge leftOn;

  /** By the Secret's name: the uid of its last Job that failed. */
  private final Map<String, String> failedJobs = new HashMap<>();

  /**
   * By the Secret's name: why its Job's pod failed. Kept here, since the Job's deadline deletes the
   * pod.
   */
  private final Map<String, String> causes = new HashMap<>();

  private Set<String> withoutResource = Set.of();
  private Instant nextRefresh = Instant.MIN;

  ProfilingCleanup(
      KubernetesClient client,
      OperatorSettings settings,
      CleanupSecrets secrets,
      ClaimRegistry claims,
      Supplier<List<ProfileAnalyzer>> resources,
      MeterRegistry meters) {
    this.client = client;
    this.settings = settings;
    this.secrets = secrets;
    this.claims = claims;
    this.resources = resources;
    this.events = new EventWriter(client);
    this.leftOn =
        MultiGauge.builder("fdblens.operator.profiling.left.on")
            .description("1 for each cluster whose profiling could not be turned off")
            .register(meters);
  }

  /** Call it about once a second, on the leader. It throws nothing. */
  synchronized void step() {
    try {
      boolean refresh = Instant.now().isAfter(nextRefresh);
      if (refresh) {
        nextRefresh = Instant.now().plus(settings.resync());
        secrets.refresh();
        markThoseWithoutResource();
      }
      for (CleanupSecret one : secrets.all()) {
        if (one.dueSince().isPresent() && (refresh || !failedJobs.containsKey(one.name()))) {
          advance(one);
        }
      }
      publish();
    } catch (RuntimeException e) {
      LOG.warn("Cannot turn profiling off just now; will try again", e);
    }
  }

  /**
   * If a finalizer is removed by hand, the operator may never see the deletion. A resource must be
   * missing twice in a row, so that a normal deletion has time to be reconciled.
   */
  private void markThoseWithoutResource() {
    Set<String> watched =
        resources.get().stream().map(ProfileAnalyzer::uid).collect(Collectors.toSet());
    Set<String> missing = new HashSet<>();
    for (CleanupSecret one : secrets.all()) {
      if (one.dueSince().isEmpty()
          && !watched.contains(one.target().uid())
          && isGone(one.target())) {
        missing.add(one.name());
        if (withoutResource.contains(one.name())) {
          secrets.markDue(one);
        }
      }
    }
    withoutResource = missing;
  }

  /** Asks the API server, since the resource may be in a namespace that is no longer watched. */
  private boolean isGone(CleanupSecret.Target target) {
    try {
      ProfileAnalyzer found =
          client
              .resources(ProfileAnalyzer.class)
              .inNamespace(target.namespace())
              .withName(target.name())
              .get();
      return found == null || !found.uid().equals(target.uid());
    } catch (KubernetesClientException e) {
      return false;
    }
  }

  private void advance(CleanupSecret one) {
    if (isManagedAgain(one.target())
        || Instant.now().isAfter(one.dueSince().orElseThrow().plus(GIVE_UP_AFTER))) {
      secrets.delete(one);
      return;
    }
    Job job = client.batch().v1().jobs().withName(one.name()).get();
    if (job == null) {
      start(one);
      return;
    }
    JobProgress progress =
        JobProgress.of(job, client.pods().withLabel("job-name", one.name()).list().getItems());
    CheckResult failure = progress.failure();
    if (progress.ended() == null) {
      if (failure != null) {
        causes.put(one.name(), failure.message());
      }
    } else if (failure == null) {
      events.normal(one.secret(), "ProfilingTurnedOff", "profiling is off in " + describe(one));
      secrets.delete(one);
    } else {
      warn(one, job.getMetadata().getUid(), causes.getOrDefault(one.name(), failure.message()));
    }
  }

  private void start(CleanupSecret one) {
    Duration deadline = Comparators.max(settings.cleanupDeadline(), SHORTEST_TRY);
    try {
      client.resource(one.job(settings.images(), settings.defaults(), deadline)).create();
    } catch (KubernetesClientException e) {
      if (!ApiFailures.isRefusal(e)) {
        throw e;
      }
      warn(one, "refused", ApiFailures.explain(e).message());
    }
  }

  /** Whether a resource now sets this database's rate and stores its profiles. */
  private boolean isManagedAgain(CleanupSecret.Target target) {
    return resources.get().stream()
        .filter(
            resource ->
                !resource.isMarkedForDeletion() && resource.getSpec().get("sampleRate") != null)
        .map(claims::held)
        .filter(claim -> claim.storesProfiles() && target.databaseId().equals(claim.databaseId()))
        .anyMatch(
            claim ->
                !target.databaseId().isEmpty() || target.connection().equals(claim.connection()));
  }

  private void warn(CleanupSecret one, String job, String cause) {
    if (!job.equals(failedJobs.put(one.name(), job))) {
      events.warning(
          one.secret(),
          "ProfilingLeftOn",
          "could not turn profiling off in %s: %s. This is tried every hour for a week. To end that, run fdblens profiling off if the cluster still exists, and delete the Secret %s"
              .formatted(describe(one), cause, one.name()));
    }
  }

  private static String describe(CleanupSecret one) {
    CleanupSecret.Target target = one.target();
    return "the cluster %s (database %s) of the ProfileAnalyzer %s/%s"
        .formatted(target.clusterName(), target.databaseId(), target.namespace(), target.name());
  }

  private void publish() {
    List<CleanupSecret> all = secrets.all();
    Set<String> names = all.stream().map(CleanupSecret::name).collect(Collectors.toSet());
    failedJobs.keySet().retainAll(names);
    causes.keySet().retainAll(names);
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (CleanupSecret one : all) {
      if (failedJobs.containsKey(one.name())) {
        CleanupSecret.Target target = one.target();
        // Prometheus gives its own meaning to a label called namespace.
        Tags tags =
            Tags.of("cluster", target.clusterName())
                .and("resource", target.namespace() + "/" + target.name())
                .and("secret", one.name());
        rows.add(MultiGauge.Row.of(tags, 1));
      }
    }
    leftOn.register(rows);
  }
}
