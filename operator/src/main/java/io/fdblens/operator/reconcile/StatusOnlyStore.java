package io.fdblens.operator.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fdblens.operator.objects.ObjectLabels;
import java.util.List;
import java.util.Set;

/** An informer's cache that drops each object's spec and most annotations, to save memory. */
final class StatusOnlyStore<T extends HasMetadata> extends BasicItemStore<T> {
  StatusOnlyStore() {
    super(Cache::metaNamespaceKeyFunc);
  }

  @Override
  public T put(String key, T object) {
    object.getMetadata().setManagedFields(List.of());
    object
        .getMetadata()
        .getAnnotations()
        .keySet()
        .retainAll(Set.of(ObjectLabels.HASH, ObjectLabels.SETTINGS));
    if (object instanceof Pod pod) {
      pod.setSpec(null);
    } else if (object instanceof Job job) {
      job.setSpec(null);
    } else if (object instanceof Deployment deployment) {
      deployment.setSpec(null);
    }
    return super.put(key, object);
  }
}
