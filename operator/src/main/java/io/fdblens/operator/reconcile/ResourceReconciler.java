package io.fdblens.operator.reconcile;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.LoweredRate;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.operator.objects.ReferencedValues;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.Assessment;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ClickHouseState;
import io.fdblens.operator.status.HistoryHealth;
import io.fdblens.operator.status.IngesterHealth;
import io.fdblens.operator.status.ProfilingPlan;
import io.fdblens.operator.status.SampleCeiling;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Reconciles one resource. The operator SDK never calls it on two threads at once. Its fields only
 * save work, so nothing is lost when the operator restarts.
 */
final class ResourceReconciler {
  private static final CheckResult NOT_MANAGED =
      CheckResult.ok("NotManaged", "profiling is not managed by this resource");
  private final String uid;
  private final SharedServices shared;
  private final IngesterDeployment deployment = new IngesterDeployment();
  private final HistoryHealth history = new HistoryHealth();
  private @Nullable DeletionReconciler deletion;

  ResourceReconciler(String uid, SharedServices shared) {
    this.uid = uid;
    this.shared = shared;
  }

  boolean serves(ProfileAnalyzer resource) {
    return uid.equals(resource.uid());
  }

  /** Takes one step of the deletion, and returns whether the finalizer is gone. */
  boolean delete(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    if (deletion == null) {
      deletion = new DeletionReconciler(shared);
    }
    return deletion.step(resource, context);
  }

  /** Moves the resource's objects towards its spec, and returns what its status should say. */
  Assessment converge(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    CheckResult blocker;
    try {
      if (!ProfilingFinalizer.isWanted(resource)) {
        shared.cleanupSecrets().activeOf(resource).forEach(shared.cleanupSecrets()::delete);
        ProfilingFinalizer.remove(context);
      }
      Spec spec = shared.settings().defaults().applyTo(resource.getSpec());
      ReferencedValues inputs =
          new ReferenceReader(context.getClient(), resource.namespace()).read(spec);
      return converge(shared.workloads(resource, spec, inputs), context);
    } catch (Problem problem) {
      blocker = CheckResult.failed(problem);
    } catch (KubernetesClientException e) {
      if (!ApiFailures.isRefusal(e)) {
        throw e;
      }
      blocker = ApiFailures.explain(e);
    }
    return Assessment.blocked(
        blocker, resource.reported().loweredRate(), shared.claims().held(resource));
  }

  private Assessment converge(Workloads workloads, Context<ProfileAnalyzer> context) {
    ProfileAnalyzer resource = workloads.resource();
    Spec spec = workloads.spec();
    OwnedObjects owned = OwnedObjects.of(resource, context);
    Deployment wanted = workloads.ingester();
    String hash = ObjectLabels.annotation(wanted, ObjectLabels.HASH);
    ClickHouseState state =
        shared
            .monitor()
            .latest(
                ResourceID.fromResource(resource),
                ClickHouseTarget.of(workloads, shared.settings().schemaLogin()),
                workloads.clusterName(),
                spec.maxSamplesPerSecond() != null);
    // A suspended resource's ingester is not changed, so neither is its claim.
    ClaimRegistry.Decision decision =
        spec.suspend()
            ? new ClaimRegistry.Decision(shared.claims().held(resource), null)
            : shared
                .claims()
                .decide(
                    resource,
                    ClaimRegistry.Request.of(workloads, state.heartbeatOf(hash).orElse(null)),
                    Instant.now());
    Claim claim = decision.claim();
    CheckResult blocker = decision.blocker();
    if (!spec.suspend() && !owned.hasRunningJob()) {
      shared.cleanupSecrets().keepOnly(resource, claim);
    }
    if (blocker != null && blocker.level() == CheckResult.Level.FAILED) {
      deployment.remove(owned);
      owned.delete(owned.job());
      if (claim.connection() == null && shared.cleanupSecrets().activeOf(resource).isEmpty()) {
        ProfilingFinalizer.remove(context);
      }
      return Assessment.blocked(blocker, null, claim);
    }

    if (!spec.suspend()
        && deployment.keep(blocker == null ? wanted : Workloads.identifyOnly(wanted), owned)) {
      shared
          .events()
          .warning(
              resource,
              "DriftCorrected",
              "put back the Deployment %s; set spec.suspend to keep a change made by hand"
                  .formatted(wanted.getMetadata().getName()));
    }
    IngesterHealth health = IngesterHealth.of(hash, owned.ingester(), owned.pods(), state);

    LoweredRate lowered = chooseRate(resource, spec, health, state);
    CheckResult profiling;
    if (spec.sampleRate() != null && blocker == null) {
      var observed =
          new ProfilingPlan.Observed(
              owned.job(), owned.pods(), health.heartbeat(), state, Instant.now());
      profiling =
          new ProfilingReconciler(shared.cleanupSecrets(), owned, context)
              .reconcile(workloads, lowered, claim, observed);
    } else {
      profiling = requireNonNullElse(blocker, NOT_MANAGED);
      if (!spec.suspend()) {
        owned.delete(owned.job());
      }
    }
    return Assessment.of(
        state.schema(),
        health,
        profiling,
        history.assess(health, state, Instant.now()),
        lowered,
        claim,
        spec.suspend());
  }

  /** Traffic is ignored while the ingester is down, since it would look as if it had stopped. */
  private static @Nullable LoweredRate chooseRate(
      ProfileAnalyzer resource, Spec spec, IngesterHealth health, ClickHouseState state) {
    AnalyzerStatus before = resource.reported();
    return SampleCeiling.choose(
        spec,
        before.loweredRate(),
        health.result().level() == CheckResult.Level.OK ? state.traffic() : null,
        before.observedGeneration() != resource.generation(),
        Instant.now());
  }
}
