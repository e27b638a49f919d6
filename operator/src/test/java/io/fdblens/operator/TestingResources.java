package io.fdblens.operator;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Heartbeat;
import io.fdblens.core.spec.Specs;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.api.ProfileAnalyzer;
import io.fdblens.operator.objects.DefaultImages;
import io.fdblens.operator.objects.ReferencedValues;
import io.fdblens.operator.objects.Workloads;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Resources and heartbeats for tests that need no server. */
public final class TestingResources {
  public static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");

  public static final DefaultImages IMAGES =
      new DefaultImages("fdblens:1", "mirror/fdb-kubernetes-monitor", List.of(), false);

  private TestingResources() {}

  /** A live resource, with further fields as YAML. */
  @SuppressWarnings("unchecked")
  public static Workloads workloads(String name, String connection, String fields) {
    Map<String, Object> spec =
        new TreeMap<>((Map<String, Object>) YamlDocument.value("{" + fields + "}"));
    spec.putIfAbsent("clusterFile", Map.of("connectionString", connection));
    spec.put("clickhouse", Map.of("url", "http://clickhouse:8123"));
    ProfileAnalyzer resource = new ProfileAnalyzer();
    resource.setMetadata(
        new ObjectMetaBuilder()
            .withName(name)
            .withNamespace("shop")
            .withUid(name)
            .withGeneration(1L)
            .withCreationTimestamp(CREATED.toString())
            .build());
    resource.setSpec(spec);
    ReferencedValues inputs =
        new ReferencedValues(
            connection, List.of(), null, Endpoint.open("http://clickhouse:8123", "fdb_profiles"));
    return new Workloads(resource, Specs.resource(spec), inputs, IMAGES, "the-key");
  }

  public static Workloads workloads(String fields) {
    return workloads("orders", "a:b@host:4500", fields);
  }

  /** From a running ingester, on a cluster with a buffer of 100 MB that lasts ten minutes. */
  public static Heartbeat heartbeat(
      String pod, String hash, double age, String databaseId, double rate, double lag) {
    return new Heartbeat(
        "shop/orders",
        0,
        age,
        pod,
        hash,
        Heartbeat.State.RUNNING,
        "",
        "",
        true,
        databaseId,
        0,
        0,
        lag,
        600.0,
        rate,
        100_000_000L,
        0,
        0,
        0,
        "",
        "");
  }
}
