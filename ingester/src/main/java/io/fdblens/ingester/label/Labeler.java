package io.fdblens.ingester.label;

import io.fdblens.core.spec.Prefix;
import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.label.Scopes.Scope;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Labels attempts, learning patterns and shapes as it goes. Given the names that it has drained so
 * far, a new labeler carries on exactly as the old one would have.
 */
public final class Labeler {
  private static final int REMEMBERED_READS = 16;

  private final List<Prefix> prefixes;
  private final List<Name> newNames = new ArrayList<>();
  private final Patterns patterns;
  private final Labels labels;
  private final Shapes shapes;
  private final KeyParts parts = new KeyParts();
  private final Tally read = new Tally();
  private final Tally written = new Tally();
  private final Labelled result = new Labelled();
  private final List<Read> reads = new ArrayList<>();

  /** The directories are the root's. In a tenant, the same prefixes mean something else. */
  private final PrefixTable<Scope> tenantScopes;

  private PrefixTable<Scope> rootScopes;
  private PrefixTable<Scope> scopes;

  private record Read(int index, Event event, Label label) {}

  public Labeler(List<Prefix> prefixes, List<Name> stored) {
    this.prefixes = prefixes;
    this.patterns = new Patterns(ofKind(Name.PATTERN, stored), newNames::add);
    this.labels = new Labels(patterns, ofKind(Name.LABEL, stored));
    this.shapes = new Shapes(patterns, ofKind(Name.SHAPE, stored));
    this.tenantScopes = Scopes.of(prefixes, List.of());
    this.rootScopes = tenantScopes;
    this.scopes = tenantScopes;
  }

  private static List<Name> ofKind(String kind, List<Name> names) {
    return names.stream()
        .filter(name -> name.kind().equals(kind))
        .sorted(Comparator.comparingInt(Name::id))
        .toList();
  }

  public void setDirectories(Collection<Directory> directories) {
    rootScopes = Scopes.of(prefixes, directories);
  }

  /** The names that are new or changed since the last call. */
  public List<Name> drainNames() {
    labels.drain(newNames::add);
    shapes.drain(newNames::add);
    List<Name> names = List.copyOf(newNames);
    newNames.clear();
    return names;
  }

  /** Lets go of the last attempt, which may be large. */
  public void release() {
    result.clear();
    reads.clear();
  }

  public Labelled label(Attempt attempt) {
    release();
    for (Event event : attempt.events()) {
      scopes = event.tenant() == null ? rootScopes : tenantScopes;
      int label = Label.NONE;
      if (event.commit() != null) {
        label = commit(ApplicationKeys.of(event, event.commit()));
        result.label = label;
      } else if (event.type().reads()) {
        label = read(event);
      }
      result.eventFirstFetch.add(result.eventLabels.size());
      result.eventLabels.add(label);
      result.eventTexts.add(Bytes.EMPTY);
    }
    int mostRead = read.finish();
    result.label = result.label == Label.NONE ? mostRead : result.label;
    result.shape = shapes.finish();
    return result;
  }

  private int read(Event event) {
    boolean range = event.type().readsRange();
    Label label = label(event.key(), range);
    shapes.touch(range ? Shapes.GET_RANGE : Shapes.GET, label.pattern);
    // A scan with an empty end would pass for a single key.
    if (reads.size() < REMEMBERED_READS && range != event.end().isEmpty()) {
      reads.add(new Read(result.eventLabels.size(), event, label));
    }
    read.count(label, event.size());
    result.directoryReads += label.pattern == patterns.directoryMetadata ? 1 : 0;
    return label.id();
  }

  private int commit(Commit commit) {
    List<Range> writes = commit.writes();
    int next = 0;
    for (Mutation mutation : commit.mutations()) {
      boolean range = !mutation.end().isEmpty();
      Label label = labelInCommit(mutation.key(), range);
      shapes.touch(Shapes.action(mutation), label.pattern);
      written.count(label, mutation.key().length() + mutation.value().length());
      result.wideClears += range && wide(mutation, label) ? 1 : 0;
      boolean isRange =
          next < writes.size()
              && writes.get(next).begin().equals(mutation.key())
              && writes.get(next).end().equals(mutation.end())
              && mutation.type() != MutationType.SET_VERSIONSTAMPED_KEY;
      next += isRange ? 1 : 0;
      result.mutations.add(mutation);
      result.mutationLabels.add(label.id());
      result.mutationTexts.add(Bytes.EMPTY);
      result.mutationIsRange.add(isRange);
    }
    for (Range range : writes.subList(next, writes.size())) {
      Label label = labelInCommit(range.begin(), !range.single());
      result.writes.add(range);
      result.writeLabels.add(label.id());
      if (commit.mutations().isEmpty()) {
        written.count(label, 0);
      }
    }
    for (Range range : commit.reads()) {
      Read same = readOf(range.begin(), range.end());
      if (same == null || result.eventIsRange.get(same.index())) {
        result.reads.add(range);
        result.readTexts.add(Bytes.EMPTY);
        result.readLabels.add(label(range.begin(), !range.single()).id());
      } else {
        result.eventIsRange.set(same.index());
      }
    }
    return written.finish();
  }

  /** Whether the clear that was just labelled reaches beyond the ids of one pattern. */
  private boolean wide(Mutation clear, Label label) {
    if (label.pattern == patterns.system || label.pattern == patterns.directoryMetadata) {
      return false;
    }
    int firstId = patterns.firstId(parts);
    return firstId < 0 || clear.key().shared(clear.end()) < firstId;
  }

  private Label labelInCommit(Bytes key, boolean bound) {
    Read same = bound ? null : readOf(key, Bytes.EMPTY);
    return same == null ? label(key, bound) : same.label();
  }

  /** A commit's keys are mostly those that its attempt has just read. */
  private @Nullable Read readOf(Bytes key, Bytes end) {
    for (int i = 0; i < reads.size(); i++) {
      Event event = reads.get(i).event();
      if (event.key().equals(key) && event.end().equals(end)) {
        return reads.get(i);
      }
    }
    return null;
  }

  private Label label(Bytes key, boolean bound) {
    Scope scope = scopes.longest(key);
    if (scope == null) {
      parts.split(List.of(), key, 0, bound);
      return labels.unknown(key, patterns.of(parts));
    }
    if (scope.reserved() != null) {
      return labels.in(
          scope,
          scope.reserved().equals(Scopes.SYSTEM) ? patterns.system : patterns.directoryMetadata);
    }
    parts.split(scope.path(), key, scope.place().directoryLength(), bound);
    return labels.in(scope, patterns.of(parts));
  }
}
