package io.fdblens.ingester.write;

import io.fdblens.ingester.blame.Blame;
import io.fdblens.ingester.label.StoredName;
import io.fdblens.ingester.row.AttemptRow;
import io.fdblens.ingester.summary.Kind;
import io.fdblens.ingester.summary.Summariser;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Makes a cluster's summaries one after another, from attempts that are new or were read back. */
public final class SummaryBuilder {
  private final Blame blame;
  private final BatchLimit limit;
  private Summariser summariser = new Summariser(Set.of());
  private Checkpoint last;

  SummaryBuilder(Checkpoint last, Blame blame, BatchLimit limit) {
    this.last = last;
    this.blame = blame;
    this.limit = limit;
  }

  /** The checkpoint of the last summary that was made, which may not be stored yet. */
  public Checkpoint last() {
    return last;
  }

  public void add(AttemptRow row) {
    summariser.add(row);
    blame.add(row);
  }

  public long bytes() {
    return summariser.bytes();
  }

  public boolean isFull() {
    return bytes() >= limit.bytes() || blame.isFull();
  }

  /** Whether conflicts are due to be blamed, now that a database has been read up to a version. */
  public boolean hasDueConflicts(String databaseId, long version, boolean atEnd) {
    return blame.hasDueConflicts(new Blame.Mark(0, databaseId, version), atEnd);
  }

  /** Ends a batch. At the end of a capture or a single run, no conflict waits for its winner. */
  public Summary finish(Manifest manifest, boolean atEnd) {
    blame.endBatch(manifest.end());
    summariser.add(blame.blameDue(manifest.end(), atEnd, Summariser.conflictsIn(limit.bytes())));
    return piece(manifest, manifest.attempts());
  }

  /**
   * Makes a summary of the rows added so far, which may be only the first attempts of the batch.
   */
  Summary piece(Manifest manifest, int attemptsSummarised) {
    Checkpoint previous = last;
    if (previous.manifest().batch() != manifest.batch()) {
      addDocuments(manifest);
    }
    last =
        new Checkpoint(
            previous.sequence() + 1,
            UUID.randomUUID().toString(),
            manifest.bare(previous.manifest().start()),
            attemptsSummarised,
            blame.progress());
    Summariser.Result result = summariser.finish(manifest.day(), last.sequence(), Json.write(last));
    return new Summary(previous, last, result.rows(), result.estimates());
  }

  /** Leaves these kinds of row out of the summaries that follow. Call it only between summaries. */
  void leaveOut(Set<Kind> stored) {
    summariser = new Summariser(stored);
  }

  private void addDocuments(Manifest manifest) {
    for (StoredName name : manifest.names()) {
      summariser.addDocument(
          Kind.NAME, 0, name.id(), name.kind(), manifest.batch(), Json.write(name));
    }
    addEach(Kind.GAP, manifest.gaps(), manifest);
    addEach(Kind.SETTINGS, manifest.settings(), manifest);
  }

  private void addEach(Kind kind, List<?> documents, Manifest manifest) {
    for (int i = 0; i < documents.size(); i++) {
      summariser.addDocument(
          kind,
          manifest.ingestedAt(),
          i,
          manifest.writer(),
          manifest.batch(),
          Json.write(documents.get(i)));
    }
  }
}
