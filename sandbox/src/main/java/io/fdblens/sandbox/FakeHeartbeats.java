package io.fdblens.sandbox;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.operator.objects.ObjectLabels;

/** Heartbeats for resources whose pods never run, since the operator sets no rate without one. */
public final class FakeHeartbeats {
  private FakeHeartbeats() {}

  /** What the Deployment's ingester would say, on a database whose profiling is off. */
  public static Heartbeat of(Deployment ingester, String cluster, String databaseId) {
    String hash =
        requireNonNull(
            ingester.getSpec().getTemplate().getMetadata().getAnnotations().get(ObjectLabels.HASH));
    return new Heartbeat(
        cluster,
        0,
        0,
        "none",
        hash,
        Heartbeat.State.RUNNING,
        "",
        "",
        true,
        databaseId,
        0,
        0,
        0,
        null,
        0.0,
        null,
        0,
        0,
        0,
        "",
        "");
  }
}
