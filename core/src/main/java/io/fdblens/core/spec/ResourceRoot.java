package io.fdblens.core.spec;

/**
 * The top level of a resource. Unlike a --config file, which flags complete, it must name a source.
 */
@Rule(
    kind = Rule.Kind.AT_LEAST_ONE,
    fields = {"spec.clusterFile", "spec.capture"},
    message = "give spec.clusterFile for a live cluster, or spec.capture for a file")
public record ResourceRoot(
    @Field(value = "What to read, how to label it and where to keep it.", required = true)
        Spec spec) {}
