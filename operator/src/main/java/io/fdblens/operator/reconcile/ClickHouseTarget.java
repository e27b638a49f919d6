package io.fdblens.operator.reconcile;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.clickhouse.Topology;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.operator.objects.Workloads;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ClickHouse database of a resource, as the operator reaches it.
 *
 * @param endpoint with the resource's own login, which reads the heartbeats
 * @param schemaLogin the same database, with the login that migrates it
 * @param migrates false for a suspended resource: a migration would stop its old ingester, and no
 *     new one would be started
 */
record ClickHouseTarget(
    Endpoint endpoint, Endpoint schemaLogin, Topology topology, boolean migrates) {
  static ClickHouseTarget of(Workloads workloads, @Nullable SchemaLogin schemaLogin) {
    String namespace = workloads.resource().namespace();
    ClickHouseSpec spec = workloads.spec().clickhouse();
    Endpoint own = workloads.inputs().clickHouse();
    return new ClickHouseTarget(
        own,
        Optional.ofNullable(schemaLogin).flatMap(login -> login.endpointFor(spec)).orElse(own),
        spec.servers(url -> ClickHouseSpec.qualified(url, namespace)),
        !workloads.spec().suspend());
  }
}
