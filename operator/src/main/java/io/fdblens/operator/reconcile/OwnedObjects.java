package io.fdblens.operator.reconcile;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fdblens.core.Problem;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.Component;
import io.fdblens.operator.objects.ObjectLabels;
import io.fdblens.operator.status.JobProgress;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource's Deployment, Job and pods as the informers last saw them. Its methods are safe to
 * call even if that view is out of date.
 */
record OwnedObjects(
    KubernetesClient client,
    ProfileAnalyzer resource,
    @Nullable Deployment ingester,
    @Nullable Job job,
    List<Pod> pods) {

  static OwnedObjects of(ProfileAnalyzer resource, Context<ProfileAnalyzer> context) {
    return new OwnedObjects(
        context.getClient(),
        resource,
        named(context, Deployment.class, ObjectLabels.name(resource, Component.INGESTER)),
        named(context, Job.class, ObjectLabels.name(resource, Component.PROFILING)),
        List.copyOf(context.getSecondaryResources(Pod.class)));
  }

  private static <T extends HasMetadata> @Nullable T named(
      Context<ProfileAnalyzer> context, Class<T> type, String name) {
    return context.getSecondaryResources(type).stream()
        .filter(object -> object.getMetadata().getName().equals(name))
        .findFirst()
        .orElse(null);
  }

  boolean hasRunningJob() {
    return job != null && JobProgress.of(job, pods).ended() == null;
  }

  void create(Job wanted) {
    try {
      client.resource(wanted).create();
    } catch (KubernetesClientException e) {
      if (e.getCode() != HTTP_CONFLICT) {
        throw e;
      }
      Job existing = client.resource(wanted).get();
      if (existing != null) {
        requireOurs(existing);
        if (!hasLabel(existing)) {
          delete(existing);
        }
      }
    }
  }

  /** The object stays until its pods have gone. A newer object of the same name is left alone. */
  void delete(@Nullable HasMetadata object) {
    if (object == null) {
      return;
    }
    // Asked even if the cache shows the object as being deleted. Deleting a namespace deletes the
    // operator's Role there, the cache then stops changing, and only this call's failure shows it.
    HasMetadata live = client.resource(object).get();
    if (live != null
        && !live.isMarkedForDeletion()
        && live.getMetadata().getUid().equals(object.getMetadata().getUid())) {
      client.resource(live).withPropagationPolicy(DeletionPropagation.FOREGROUND).delete();
    }
  }

  void requireOurs(HasMetadata object) {
    if (!hasLabel(object) && !object.hasOwnerReferenceFor(resource)) {
      throw new Problem(
          "NameTaken",
          "a %s named %s exists and is not this resource's; rename one of them"
              .formatted(object.getKind(), object.getMetadata().getName()));
    }
  }

  private boolean hasLabel(HasMetadata object) {
    return resource.name().equals(object.getMetadata().getLabels().get(ObjectLabels.ANALYZER));
  }
}
