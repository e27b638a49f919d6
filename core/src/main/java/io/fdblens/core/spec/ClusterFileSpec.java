package io.fdblens.core.spec;

import org.jspecify.annotations.Nullable;

/** Where the cluster file comes from. */
@Rule(
    kind = Rule.Kind.EXACTLY_ONE,
    fields = {"connectionString", "configMapKeyRef", "secretKeyRef", "foundationDBClusterRef"},
    message =
        "give exactly one of connectionString, configMapKeyRef, secretKeyRef and foundationDBClusterRef")
public record ClusterFileSpec(
    @Field(
            value = "The cluster file's text: description:id@host:port,...",
            maxLength = ConnectionString.MAX_LENGTH,
            pattern = ConnectionString.PATTERN,
            hint = ConnectionString.HINT)
        @Nullable String connectionString,
    @Field("A ConfigMap key that holds the cluster file.") @Nullable KeyRef configMapKeyRef,
    @Field("A Secret key that holds the cluster file.") @Nullable KeyRef secretKeyRef,
    @Field("A FoundationDBCluster, which gives the cluster file and the client versions.")
        @Nullable NameRef foundationDBClusterRef) {}
