package io.fdblens.ingester.decode;

import java.util.List;

/**
 * What a commit or a failed commit sent.
 *
 * @param reportedMutations the client's own count, which a failed commit lacks
 * @param version 0 for a failed commit, and before 6.3
 */
public record Commit(
    int reportedMutations,
    long version,
    List<Range> reads,
    List<Range> writes,
    List<Mutation> mutations,
    boolean reportConflictingKeys) {}
