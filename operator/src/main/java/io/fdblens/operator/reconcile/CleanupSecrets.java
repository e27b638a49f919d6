package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fdblens.operator.api.Claim;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.CleanupSecret;
import io.fdblens.operator.objects.Component;
import io.fdblens.operator.objects.ObjectLabels;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@link CleanupSecret}s in the operator's namespace. Only the leader writes them, so it caches
 * them. A Secret is <i>active</i> while its resource wants profiling on. After that it is
 * <i>due</i>, and {@link ProfilingCleanup} turns profiling off with it.
 */
final class CleanupSecrets {
  private static final Logger LOG = LoggerFactory.getLogger(CleanupSecrets.class);

  private final KubernetesClient client;
  private @Nullable Map<String, CleanupSecret> known;

  CleanupSecrets(KubernetesClient client) {
    this.client = client;
  }

  synchronized List<CleanupSecret> all() {
    return List.copyOf(known().values());
  }

  synchronized List<CleanupSecret> activeOf(ProfileAnalyzer resource) {
    return known().values().stream()
        .filter(one -> one.target().uid().equals(resource.uid()) && one.dueSince().isEmpty())
        .toList();
  }

  /** Stores it in place of the resource's earlier copies for the same database. */
  synchronized void save(ProfileAnalyzer resource, CleanupSecret wanted) {
    List<CleanupSecret> active = activeOf(resource);
    if (active.stream().noneMatch(wanted::hasSameContent)) {
      remember(client.resource(wanted.secret()).create());
    }
    active.stream()
        .filter(old -> old.target().databaseId().equals(wanted.target().databaseId()))
        .filter(old -> !old.hasSameContent(wanted))
        .forEach(this::delete);
  }

  /** Marks as due the resource's Secrets for databases that it no longer holds. */
  synchronized void keepOnly(ProfileAnalyzer resource, Claim claim) {
    for (CleanupSecret one : activeOf(resource)) {
      if (one.target().databaseId().equals(claim.databaseId())) {
        continue;
      }
      if (!one.target().connection().equals(claim.connection())) {
        markDue(one);
      } else if (claim.databaseId() != null) {
        // The cluster was rebuilt, and its cluster file no longer leads to the old database.
        delete(one);
      }
    }
  }

  synchronized void markDue(CleanupSecret one) {
    Secret marked = one.markedDue(Instant.now());
    marked.getMetadata().setResourceVersion(null);
    remember(client.resource(marked).update());
  }

  /** Kubernetes then deletes its Job, which the Secret owns. */
  synchronized void delete(CleanupSecret one) {
    client.resource(one.secret()).delete();
    known().remove(one.name());
  }

  /** Makes the next use list them again, to notice those that an administrator has deleted. */
  synchronized void refresh() {
    known = null;
  }

  private void remember(Secret stored) {
    known().put(stored.getMetadata().getName(), CleanupSecret.read(stored));
  }

  private Map<String, CleanupSecret> known() {
    if (known == null) {
      Map<String, CleanupSecret> listed = new TreeMap<>();
      for (Secret secret :
          client.secrets().withLabels(ObjectLabels.of(Component.CLEANUP)).list().getItems()) {
        try {
          listed.put(secret.getMetadata().getName(), CleanupSecret.read(secret));
        } catch (RuntimeException e) {
          LOG.warn(
              "Passing over the Secret {}, which was edited; delete it",
              secret.getMetadata().getName());
        }
      }
      known = listed;
    }
    return known;
  }
}
