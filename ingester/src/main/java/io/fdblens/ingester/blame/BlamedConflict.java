package io.fdblens.ingester.blame;

import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import org.jspecify.annotations.Nullable;

/**
 * What a conflict was lost to.
 *
 * @param range has an end even if it is one key, and is empty if the loser read nothing
 * @param winner null if none was sampled, so that the range is inferred
 */
public record BlamedConflict(Loser loser, ConflictRange range, @Nullable Writer winner) {
  public Contention contention() {
    return Contention.of(range, PackedRanges.unpack(loser.sets), PackedRanges.unpack(loser.clears));
  }
}
