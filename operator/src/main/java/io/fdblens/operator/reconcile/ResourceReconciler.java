package io.fdblens.operator.reconcile;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.AnalyzerStatus;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.LoweredRate;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.objects.Digest;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reconciles one resource. The SDK does that on one thread at a time. What is remembered here only
 * saves work, so a new operator can start without it.
 */
final class ResourceReconciler {
  /** Present while deleting the resource should turn profiling off. */
  static final String FINALIZER = "fdblens.io/profiling";

  private static final CheckResult NOT_MANAGED =
      CheckResult.ok("NotManaged", "profiling is not managed by this resource");
  private static final CheckResult WAITING =
      CheckResult.pending(
          "WaitingForIngester",
          "the rate is set once the ingester can store this cluster's profiles");

  /** What the reconcilers of all resources share. */
  record Shared(
      OperatorSettings settings,
      Supplier<String> hashKey,
      ClickHouseMonitor monitor,
      ClaimRegistry claims,
      CleanupSecrets cleanupSecrets,
      ProfilingCleanup cleanup,
      EventWriter events) {}

  private final String uid;
  private final Shared shared;
  private final IngesterDeployment deployment = new IngesterDeployment();
  private final HistoryHealth history = new HistoryHealth();
  private @Nullable TurnOffOnDeletion turnOff;
  private boolean released;

  ResourceReconciler(String uid, Shared shared) {
    this.uid = uid;
    this.shared = shared;
  }

  boolean serves(ProfileAnalyzer resource) {
    return uid.equals(resource.uid());
  }

  /** Moves the resource's objects towards its spec, and says how things stand. */
  Assessment converge(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    CheckResult blocker;
    try {
      if (leavesProfilingAlone(resource)) {
        shared.cleanupSecrets().activeOf(resource).forEach(shared.cleanupSecrets()::delete);
        context.resourceOperations().removeFinalizer(FINALIZER);
      }
      Spec spec = shared.settings().defaults().applyTo(resource.getSpec());
      ReferencedValues inputs =
          new ReferenceReader(context.getClient(), resource.namespace()).read(spec);
      return converge(workloads(resource, spec, inputs), context);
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
                database(workloads),
                workloads.clusterName(),
                spec.maxSamplesPerSecond() != null);
    // A suspended resource's ingester runs as it was started, so it holds what it held.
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
        context.resourceOperations().removeFinalizer(FINALIZER);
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
      profiling = manageProfiling(workloads, lowered, claim, observed, owned, context);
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

  /** Without a running ingester, traffic would seem to have stopped. */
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

  private CheckResult manageProfiling(
      Workloads workloads,
      @Nullable LoweredRate lowered,
      Claim claim,
      ProfilingPlan.Observed observed,
      OwnedObjects owned,
      Context<ProfileAnalyzer> context) {
    ProfileAnalyzer resource = workloads.resource();
    Spec spec = workloads.spec();
    String databaseId = claim.confirmedDatabase();
    Job wanted = workloads.setProfiling(ProfilingPlan.rate(spec, lowered), databaseId);
    ProfilingPlan plan = ProfilingPlan.of(spec, lowered, wanted, observed);
    if (spec.suspend()) {
      return plan.result();
    }
    boolean maySet =
        databaseId != null && (claim.storesProfiles() || Objects.equals(spec.sampleRate(), 0.0));
    // Both come before the Job, so that profiling is never on without a way to turn it off.
    if (databaseId != null
        && !spec.retainsProfiling()
        && (maySet || resource.hasFinalizer(FINALIZER))) {
      // This fails if a deletion came first.
      ProfileAnalyzer held = context.resourceOperations().addFinalizer(FINALIZER);
      if (held == null || !held.hasFinalizer(FINALIZER)) {
        return plan.result();
      }
      shared.cleanupSecrets().save(resource, CleanupSecret.of(workloads, databaseId));
    }
    if (!maySet) {
      owned.delete(owned.job());
      return WAITING;
    }
    switch (plan.step()) {
      case CREATE -> owned.create(wanted);
      case DELETE -> owned.delete(owned.job());
      case NONE -> {}
    }
    return plan.resultAfter(resource, lowered);
  }

  /** Takes one step of the deletion, and returns whether the operator has let go. */
  boolean release(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    if (!resource.hasFinalizer(FINALIZER)) {
      return true;
    }
    released = released || leavesProfilingAlone(resource) || turnProfilingOff(resource, context);
    if (released) {
      finishCleanupSecrets(resource, shared);
      context.resourceOperations().removeFinalizer(FINALIZER);
    }
    return released;
  }

  /** For a resource that is gone or may go: whatever it still has profiling on in is now due. */
  static void finishCleanupSecrets(ProfileAnalyzer resource, Shared shared) {
    CleanupSecrets secrets = shared.cleanupSecrets();
    List<CleanupSecret> active = secrets.activeOf(resource);
    active.forEach(leavesProfilingAlone(resource) ? secrets::delete : secrets::markDue);
    if (!active.isEmpty()) {
      // Now, so that the Job exists even if the operator is uninstalled next.
      shared.cleanup().step();
    }
  }

  /** Returns whether all is done that can be done in the resource's own namespace. */
  private boolean turnProfilingOff(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    if (turnOff == null) {
      turnOff = new TurnOffOnDeletion(shared.settings().cleanupDeadline());
    }
    Claim claim = shared.claims().held(resource);
    List<CleanupSecret> active = shared.cleanupSecrets().activeOf(resource);
    TurnOffOnDeletion.Outcome outcome =
        turnOff.step(
            OwnedObjects.of(resource, context), () -> lastJob(resource, claim, active, context));
    if (outcome == TurnOffOnDeletion.Outcome.DONE) {
      active.stream()
          .filter(one -> one.target().databaseId().equals(claim.databaseId()))
          .forEach(shared.cleanupSecrets()::delete);
      shared
          .events()
          .normal(
              resource, "ProfilingTurnedOff", "profiling is off; the history stays in ClickHouse");
    } else if (outcome == TurnOffOnDeletion.Outcome.IMPOSSIBLE && !active.isEmpty()) {
      shared
          .events()
          .normal(
              resource,
              "CleanupHandedOver",
              "profiling cannot be turned off from this namespace (%s), so a Job in the operator's does it"
                  .formatted(turnOff.blocker()));
    } else if (outcome == TurnOffOnDeletion.Outcome.IMPOSSIBLE) {
      shared
          .events()
          .warning(
              resource,
              "ProfilingLeftOn",
              "could not turn profiling off (%s); if it is on, run fdblens profiling off"
                  .formatted(turnOff.blocker()));
    }
    return outcome != TurnOffOnDeletion.Outcome.UNDER_WAY;
  }

  /** The cluster file may by now lead to a database that is not this resource's. */
  private Job lastJob(
      ProfileAnalyzer resource,
      Claim claim,
      List<CleanupSecret> active,
      Context<ProfileAnalyzer> context) {
    Spec spec = shared.settings().defaults().applyTo(resource.getSpec());
    ReferencedValues inputs =
        new ReferenceReader(context.getClient(), resource.namespace()).readForJob(spec);
    if (!Digest.of(inputs.connectionString()).equals(claim.connection())
        || (claim.confirmedDatabase() == null && !active.isEmpty())) {
      throw new Problem(
          "ClusterFileChanged", "the cluster file has changed since profiling was turned on");
    }
    return workloads(resource, spec, inputs).turnProfilingOff(claim.confirmedDatabase());
  }

  /** Read from the raw spec, so that it has an answer while other fields are wrong. */
  private static boolean leavesProfilingAlone(ProfileAnalyzer resource) {
    Map<String, Object> spec = resource.getSpec();
    return spec.get("sampleRate") == null || "Retain".equals(spec.get("deletionPolicy"));
  }

  private Workloads workloads(ProfileAnalyzer resource, Spec spec, ReferencedValues inputs) {
    return new Workloads(
        resource, spec, inputs, shared.settings().images(), shared.hashKey().get());
  }

  private ClickHouseMonitor.Database database(Workloads workloads) {
    String namespace = workloads.resource().namespace();
    ClickHouseSpec spec = workloads.spec().clickhouse();
    Endpoint own = workloads.inputs().clickHouse();
    return new ClickHouseMonitor.Database(
        own,
        Optional.ofNullable(shared.settings().schemaLogin())
            .flatMap(login -> login.endpointFor(spec))
            .orElse(own),
        spec.servers(url -> ClickHouseSpec.qualified(url, namespace)),
        !workloads.spec().suspend());
  }
}
