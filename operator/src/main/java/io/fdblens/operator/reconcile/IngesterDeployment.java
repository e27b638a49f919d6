package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fdblens.operator.objects.Digest;
import io.fdblens.operator.objects.ObjectLabels;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one resource's Deployment as wanted. It replaces the whole spec, since server-side apply
 * would leave a field that someone added. It compares against what the server made of the last
 * write, so that the server's defaults and mutating webhooks do not count as changes.
 */
final class IngesterDeployment {
  /** Kept, so that {@code kubectl rollout restart} restarts the pod once. */
  private static final String RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

  private String written = "";

  /** Returns whether it undid someone else's change. */
  boolean keep(Deployment wanted, OwnedObjects owned) {
    if (isAsWritten(owned.ingester(), wanted)) {
      return false;
    }
    KubernetesClient client = owned.client();
    Deployment live = client.resource(wanted).get();
    if (live == null) {
      boolean deletedByHand = !written.isEmpty();
      written = fingerprint(client.resource(wanted).create());
      return deletedByHand;
    }
    owned.requireOurs(live);
    if (isAsWritten(live, wanted) || live.isMarkedForDeletion()) {
      return false;
    }
    Deployment next =
        new DeploymentBuilder(live)
            .editMetadata()
            .addToLabels(wanted.getMetadata().getLabels())
            .addToAnnotations(wanted.getMetadata().getAnnotations())
            .withOwnerReferences(wanted.getMetadata().getOwnerReferences())
            .endMetadata()
            .withSpec(wanted.getSpec())
            .build();
    Map<String, String> annotations = live.getSpec().getTemplate().getMetadata().getAnnotations();
    if (annotations.containsKey(RESTARTED_AT)) {
      next.getSpec()
          .getTemplate()
          .getMetadata()
          .getAnnotations()
          .put(RESTARTED_AT, annotations.get(RESTARTED_AT));
    }
    written = fingerprint(client.resource(next).update());
    return sameHash(live, wanted) && !written.equals(fingerprint(live));
  }

  void remove(OwnedObjects owned) {
    owned.delete(owned.ingester());
    written = "";
  }

  private boolean isAsWritten(@Nullable Deployment actual, Deployment wanted) {
    return actual != null && sameHash(actual, wanted) && fingerprint(actual).equals(written);
  }

  private static boolean sameHash(Deployment actual, Deployment wanted) {
    return ObjectLabels.annotation(actual, ObjectLabels.HASH)
        .equals(ObjectLabels.annotation(wanted, ObjectLabels.HASH));
  }

  /** The server raises the generation whenever the spec changes. */
  private static String fingerprint(Deployment deployment) {
    var metadata = deployment.getMetadata();
    return Digest.of(
        metadata.getUid(),
        metadata.getGeneration(),
        metadata.getLabels(),
        metadata.getOwnerReferences());
  }
}
