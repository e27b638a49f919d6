package io.fdblens.operator.objects;

import io.fdblens.core.clickhouse.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the objects that a resource names hold.
 *
 * @param connectionString null for a capture
 * @param versions the releases that the cluster runs or is moving to
 * @param tlsDigest changes with the client certificate
 */
public record Inputs(
    @Nullable String connectionString,
    List<String> versions,
    String tlsDigest,
    Endpoint clickHouse) {}
