package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.LoweredRate;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.objects.Workloads;
import io.fdblens.operator.status.CheckResult;
import io.fdblens.operator.status.ProfilingPlan;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets a resource's sample rate on its cluster, by carrying out a {@link ProfilingPlan}. */
record ProfilingReconciler(
    CleanupSecrets cleanupSecrets, OwnedObjects owned, Context<ProfileAnalyzer> context) {
  private static final CheckResult WAITING =
      CheckResult.pending(
          "WaitingForIngester",
          "the rate is set once the ingester can store this cluster's profiles");

  CheckResult reconcile(
      Workloads workloads,
      @Nullable LoweredRate lowered,
      Claim claim,
      ProfilingPlan.Observed observed) {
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
    // The finalizer and the cleanup Secret come before the Job, so that profiling is never on
    // without a way to turn it off.
    if (databaseId != null
        && !spec.retainsProfiling()
        && (maySet || ProfilingFinalizer.isOn(resource))) {
      if (!ProfilingFinalizer.add(context)) {
        return plan.result();
      }
      cleanupSecrets.save(resource, CleanupSecret.of(workloads, databaseId));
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
}
