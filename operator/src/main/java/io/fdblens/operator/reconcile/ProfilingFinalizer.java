package io.fdblens.operator.reconcile;

import io.fdblens.core.spec.Spec;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.Map;

/** The finalizer that a resource has while its deletion must turn profiling off. */
final class ProfilingFinalizer {
  private static final String NAME = "fdblens.io/profiling";

  private ProfilingFinalizer() {}

  /** Reads the unchecked spec, so that it has an answer even if other fields are invalid. */
  static boolean isWanted(ProfileAnalyzer resource) {
    Map<String, Object> spec = resource.getSpec();
    return spec.get("sampleRate") != null
        && !Spec.DeletionPolicy.Retain.name().equals(spec.get("deletionPolicy"));
  }

  static boolean isOn(ProfileAnalyzer resource) {
    return resource.hasFinalizer(NAME);
  }

  /** Returns false if the resource was deleted first. */
  static boolean add(Context<ProfileAnalyzer> context) {
    ProfileAnalyzer updated = context.resourceOperations().addFinalizer(NAME);
    return updated != null && isOn(updated);
  }

  static void remove(Context<ProfileAnalyzer> context) {
    context.resourceOperations().removeFinalizer(NAME);
  }
}
