package io.fdblens.operator.reconcile;

import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.ReferencedValues;
import io.fdblens.operator.objects.Workloads;
import java.util.function.Supplier;

/** What the reconcilers of all resources share. */
record SharedServices(
    OperatorSettings settings,
    Supplier<String> hashKey,
    ClickHouseMonitor monitor,
    ClaimRegistry claims,
    CleanupSecrets cleanupSecrets,
    ProfilingCleanup cleanup,
    EventWriter events) {

  Workloads workloads(ProfileAnalyzer resource, Spec spec, ReferencedValues inputs) {
    return new Workloads(resource, spec, inputs, settings.images(), hashKey.get());
  }
}
