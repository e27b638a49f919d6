package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.core.spec.Specs;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.Condition;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Inputs;
import io.fdblens.operator.objects.Labels;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.Assessment;
import io.fdblens.operator.status.IngesterHealth;
import io.fdblens.operator.status.ProfilingPlan;
import io.fdblens.operator.status.Rivalry;
import io.fdblens.operator.status.Sighting;
import io.fdblens.operator.status.Verdict;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks after one resource. The SDK reconciles a resource on one thread at a time. What is
 * remembered here only saves work, so a new operator can start without it.
 */
final class Steward {
  /** Present exactly while deleting the resource should turn profiling off. */
  static final String FINALIZER = "fdblens.io/profiling";

  private static final Verdict NOT_MANAGED =
      Verdict.ok("NotManaged", "profiling is not managed by this resource");

  private final String uid;
  private final Settings settings;
  private final String hashKey;
  private final Lookout lookout;
  private final Events events;
  private final IngesterKeeper keeper = new IngesterKeeper();
  private @Nullable Inputs lastInputs;
  private @Nullable Farewell farewell;

  Steward(String uid, Settings settings, String hashKey, Lookout lookout, Events events) {
    this.uid = uid;
    this.settings = settings;
    this.hashKey = hashKey;
    this.lookout = lookout;
    this.events = events;
  }

  boolean serves(ProfileAnalyzer resource) {
    return uid.equals(resource.uid());
  }

  /** Moves the resource's objects towards its spec, and says how things stand. */
  Assessment converge(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    Verdict obstacle;
    try {
      Spec spec = Specs.resource(resource.getSpec());
      if (!turnsProfilingOff(spec)) {
        context.resourceOperations().removeFinalizer(FINALIZER);
      }
      lastInputs = new InputReader(context.getClient(), resource.namespace()).read(spec);
      return converge(
          new Workloads(resource, spec, lastInputs, settings.images(), hashKey), context);
    } catch (Problem problem) {
      obstacle = Verdict.failed(problem);
    } catch (KubernetesClientException e) {
      if (!ApiFailures.isRefusal(e)) {
        throw e;
      }
      obstacle = ApiFailures.explain(e);
    }
    return Assessment.blocked(obstacle, resource.reported().claim());
  }

  private Assessment converge(Workloads workloads, Context<ProfileAnalyzer> context) {
    ProfileAnalyzer resource = workloads.resource();
    Spec spec = workloads.spec();
    Children children = Children.of(resource, context);
    Deployment wanted = workloads.ingester();
    Sighting sighting =
        lookout.latest(
            ResourceID.fromResource(resource), database(workloads), workloads.clusterName());
    IngesterHealth health =
        IngesterHealth.of(
            Labels.annotation(wanted, Labels.HASH), children.ingester(), children.pods(), sighting);
    Claim claim = Rivalry.claim(workloads, health.heartbeat());
    Optional<Verdict> rivalry =
        Rivalry.judge(resource, claim, context.getPrimaryCache().list().toList(), Instant.now());
    if (rivalry.isPresent() && rivalry.get().level() == Verdict.Level.FAILED) {
      context.resourceOperations().removeFinalizer(FINALIZER);
      if (!spec.suspend()) {
        keeper.remove(children);
        children.delete(children.job());
      }
      return Assessment.blocked(rivalry.get(), claim);
    }
    if (!spec.suspend() && keeper.keep(wanted, children)) {
      events.warning(
          resource,
          "DriftCorrected",
          "put back the Deployment %s; set spec.suspend to keep a change made by hand"
              .formatted(wanted.getMetadata().getName()));
    }
    Verdict profiling = NOT_MANAGED;
    if (spec.sampleRate() != null) {
      var observed =
          new ProfilingPlan.Observed(
              children.job(), children.pods(), health.heartbeat(), sighting, Instant.now());
      profiling =
          rivalry.orElseGet(() -> manageProfiling(workloads, claim, observed, children, context));
    } else if (!spec.suspend()) {
      children.delete(children.job());
    }
    return Assessment.of(sighting.schema(), health, profiling, claim, spec.suspend());
  }

  private Verdict manageProfiling(
      Workloads workloads,
      Claim claim,
      ProfilingPlan.Observed observed,
      Children children,
      Context<ProfileAnalyzer> context) {
    Job wanted = workloads.setProfiling(claim.confirmedDatabase());
    ProfilingPlan plan = ProfilingPlan.of(workloads.spec(), wanted, observed);
    if (workloads.spec().suspend()) {
      return plan.verdict();
    }
    // Before the Job, so that profiling is never on without it. It fails if a deletion came first.
    if (turnsProfilingOff(workloads.spec())) {
      ProfileAnalyzer held = context.resourceOperations().addFinalizer(FINALIZER);
      if (held == null || !held.hasFinalizer(FINALIZER)) {
        return plan.verdict();
      }
    }
    switch (plan.step()) {
      case CREATE -> children.create(wanted);
      case DELETE -> children.delete(children.job());
      case NONE -> {}
    }
    // A retry goes on showing why the last try failed.
    ProfileAnalyzer resource = workloads.resource();
    return resource
        .reported()
        .condition(Condition.PROFILING)
        .filter(
            last ->
                plan.verdict().reason().equals(ProfilingPlan.APPLYING)
                    && last.status().equals("False")
                    && last.observedGeneration() == resource.generation())
        .map(last -> Verdict.failed(last.reason(), last.message()))
        .orElse(plan.verdict());
  }

  /** Takes one step of the deletion, and returns whether the operator has let go. */
  boolean release(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    if (!resource.hasFinalizer(FINALIZER)) {
      return true;
    }
    if (farewell == null) {
      farewell = new Farewell(events, settings.cleanupDeadline());
    }
    boolean done =
        isExcused(resource)
            || farewell.step(
                Children.of(resource, context), () -> lastWorkloads(resource, context));
    if (done) {
      context.resourceOperations().removeFinalizer(FINALIZER);
    }
    return done;
  }

  /** The spec may have changed too shortly before the deletion for the finalizer to follow. */
  private static boolean isExcused(ProfileAnalyzer resource) {
    return Specs.check(resource.getSpec()).isEmpty()
        && !turnsProfilingOff(Specs.resource(resource.getSpec()));
  }

  /** A ConfigMap is often deleted in the same breath as the resource that names it. */
  private Workloads lastWorkloads(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    Spec spec = Specs.resource(resource.getSpec());
    Inputs inputs =
        lastInputs != null
            ? lastInputs
            : new InputReader(context.getClient(), resource.namespace()).readForJob(spec);
    return new Workloads(resource, spec, inputs, settings.images(), hashKey);
  }

  private static boolean turnsProfilingOff(Spec spec) {
    return spec.sampleRate() != null && !spec.retainsProfiling();
  }

  private static Lookout.Database database(Workloads workloads) {
    String namespace = workloads.resource().namespace();
    return new Lookout.Database(
        workloads.inputs().clickHouse(),
        workloads.spec().clickhouse().servers(url -> InputReader.qualified(url, namespace)),
        !workloads.spec().suspend());
  }
}
