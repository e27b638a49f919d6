package io.fdblens.ingester.write;

import io.fdblens.ingester.blame.Blame;

/**
 * How far a cluster's summaries have come. Each insert of summaries carries the next one.
 *
 * @param id drawn at random, so that an ingester can tell its own checkpoint from another's
 * @param manifest of the newest batch that has summaries
 * @param attemptsSummarised of that batch, in stored order. It is all of them, unless a recovery is
 *     sending the summary in pieces
 */
public record Checkpoint(
    long sequence, String id, Manifest manifest, int attemptsSummarised, Blame.Progress blame) {
  static final Checkpoint NONE = new Checkpoint(0, "", Manifest.NONE, 0, Blame.Progress.NONE);

  /** The newest batch that is wholly summarised. */
  long finishedBatch() {
    return manifest.batch() - (attemptsSummarised < manifest.attempts() ? 1 : 0);
  }
}
