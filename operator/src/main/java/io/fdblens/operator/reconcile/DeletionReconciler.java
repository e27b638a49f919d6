package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.objects.Digest;
import io.fdblens.operator.objects.ReferencedValues;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.List;

/** Handles one resource's deletion: has profiling turned off, and then removes the finalizer. */
final class DeletionReconciler {
  private final SharedServices shared;
  private final TurnOffOnDeletion turnOff;
  private boolean released;

  DeletionReconciler(SharedServices shared) {
    this.shared = shared;
    this.turnOff = new TurnOffOnDeletion(shared.settings().cleanupDeadline());
  }

  /** Takes one step, and returns whether the finalizer is gone. */
  boolean step(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    if (!ProfilingFinalizer.isOn(resource)) {
      return true;
    }
    released =
        released || !ProfilingFinalizer.isWanted(resource) || turnProfilingOff(resource, context);
    if (released) {
      finishCleanupSecrets(resource, shared);
      ProfilingFinalizer.remove(context);
    }
    return released;
  }

  /**
   * Passes each database that a deleted resource still has profiling on in to {@link
   * ProfilingCleanup}.
   */
  static void finishCleanupSecrets(ProfileAnalyzer resource, SharedServices shared) {
    CleanupSecrets secrets = shared.cleanupSecrets();
    List<CleanupSecret> active = secrets.activeOf(resource);
    active.forEach(ProfilingFinalizer.isWanted(resource) ? secrets::markDue : secrets::delete);
    if (!active.isEmpty()) {
      // Now, so that the Job exists even if the operator is uninstalled next.
      shared.cleanup().step();
    }
  }

  /** Returns whether all is done that can be done in the resource's own namespace. */
  private boolean turnProfilingOff(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    Claim claim = shared.claims().held(resource);
    List<CleanupSecret> active = shared.cleanupSecrets().activeOf(resource);
    TurnOffOnDeletion.Outcome outcome =
        turnOff.step(
            OwnedObjects.of(resource, context), () -> turnOffJob(resource, claim, active, context));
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

  /**
   * The Job that turns profiling off. Throws if the cluster file may now lead to another database.
   */
  private Job turnOffJob(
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
    return shared.workloads(resource, spec, inputs).turnProfilingOff(claim.confirmedDatabase());
  }
}
