package io.fdblens.ingester.decode;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;

import io.fdblens.ingester.source.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives a commit the keys that its application knows. The client adds a tenant's id to them, which
 * its reads lack, and a range under \xff/SC/; and the cluster fills in versionstamps.
 */
public final class ApplicationKeys {
  private static final Bytes SELF_CONFLICT = Bytes.parse("\\xff/SC/");
  private static final Bytes METADATA_VERSION = Bytes.parse("\\xff/metadataVersion");
  private static final Bytes TENANT_END = Bytes.parse("\\xff");
  private static final int TENANT_ID = 8;

  private ApplicationKeys() {}

  public static Commit of(Event event, Commit sent) {
    boolean inTenant = event.tenant() != null && hasTenantId(event, sent);
    return new Commit(
        sent.reportedMutations(),
        sent.version(),
        ranges(sent.reads(), inTenant),
        ranges(sent.writes(), inTenant),
        mutations(sent, inTenant),
        sent.reportConflictingKeys());
  }

  private static List<Mutation> mutations(Commit sent, boolean inTenant) {
    if (!inTenant && !stampsKeys(sent.mutations())) {
      return sent.mutations();
    }
    List<Mutation> mutations = new ArrayList<>(sent.mutations().size());
    for (Mutation mutation : sent.mutations()) {
      Bytes key = key(mutation, sent);
      mutations.add(
          new Mutation(
              mutation.type(),
              inTenant ? inside(key) : key,
              inTenant ? endInside(key, mutation.end()) : mutation.end(),
              mutation.value(),
              0));
    }
    return mutations;
  }

  private static boolean stampsKeys(List<Mutation> mutations) {
    for (int i = 0; i < mutations.size(); i++) {
      if (mutations.get(i).type() == MutationType.SET_VERSIONSTAMPED_KEY) {
        return true;
      }
    }
    return false;
  }

  /**
   * The commit as it would have been sent with other keys. The function is given the keys that the
   * application knows. Where it changes a key, the value is zeroed.
   */
  public static Commit replace(Event event, Commit sent, UnaryOperator<Range> change) {
    boolean inTenant = event.tenant() != null && hasTenantId(event, sent);
    UnaryOperator<Range> asSent =
        range -> inTenant ? changeInside(range, change) : change.apply(range);
    List<Mutation> mutations = new ArrayList<>(sent.mutations().size());
    for (Mutation mutation : sent.mutations()) {
      Range own = new Range(key(mutation, sent), mutation.end());
      Range changed = asSent.apply(own);
      mutations.add(
          changed.equals(own)
              ? mutation
              : new Mutation(
                  mutation.type(),
                  changed.begin(),
                  changed.end(),
                  Bytes.of(new byte[mutation.value().length()]),
                  0));
    }
    return new Commit(
        sent.reportedMutations(),
        sent.version(),
        sent.reads().stream().map(asSent).toList(),
        sent.writes().stream().map(asSent).toList(),
        mutations,
        sent.reportConflictingKeys());
  }

  private static Range changeInside(Range sent, UnaryOperator<Range> change) {
    Range own = new Range(inside(sent.begin()), endInside(sent.begin(), sent.end()));
    Range changed = change.apply(own);
    if (changed.equals(own)) {
      return sent;
    }
    byte[] id = sent.begin().slice(0, sent.begin().length() - own.begin().length()).toArray();
    return new Range(
        Bytes.of(join(id, changed.begin().toArray())),
        changed.single() ? Bytes.EMPTY : Bytes.of(join(id, changed.end().toArray())));
  }

  private static Bytes key(Mutation mutation, Commit sent) {
    return mutation.type() == MutationType.SET_VERSIONSTAMPED_KEY
        ? stamped(mutation.key(), sent.version())
        : mutation.key();
  }

  /** A commit that failed early may not have got that far. Ids start with two zero bytes. */
  private static boolean hasTenantId(Event event, Commit sent) {
    return !event.type().failed()
        || event.error() == Event.NOT_COMMITTED
        || sent.writes().stream()
            .map(Range::begin)
            .filter(key -> !key.equals(METADATA_VERSION))
            .allMatch(key -> key.length() >= TENANT_ID && key.at(0) == 0 && key.at(1) == 0);
  }

  private static List<Range> ranges(List<Range> sent, boolean inTenant) {
    if (!inTenant && !hasSelfConflict(sent)) {
      return sent;
    }
    List<Range> ranges = new ArrayList<>(sent.size());
    for (Range range : sent) {
      Range own =
          inTenant
              ? new Range(inside(range.begin()), endInside(range.begin(), range.end()))
              : range;
      if (!own.begin().startsWith(SELF_CONFLICT) && !range.begin().startsWith(SELF_CONFLICT)) {
        ranges.add(own);
      }
    }
    return ranges;
  }

  private static boolean hasSelfConflict(List<Range> ranges) {
    for (int i = 0; i < ranges.size(); i++) {
      if (ranges.get(i).begin().startsWith(SELF_CONFLICT)) {
        return true;
      }
    }
    return false;
  }

  private static Bytes inside(Bytes key) {
    return key.length() < TENANT_ID || key.equals(METADATA_VERSION) ? key : key.from(TENANT_ID);
  }

  private static Bytes endInside(Bytes begin, Bytes end) {
    return end.isEmpty() ? end : begin.shared(end) < TENANT_ID ? TENANT_END : end.from(TENANT_ID);
  }

  /**
   * The key ends with the offset of its 10-byte placeholder. The record lacks the last two bytes of
   * the stamp, the order within the commit batch, so they are left at zero.
   */
  private static Bytes stamped(Bytes key, long version) {
    int length = key.length() - 4;
    int offset = length < 0 ? -1 : (int) Decoder.INT.get(key.array(), key.offset() + length);
    if (offset < 0 || offset > length - 10) {
      return key;
    }
    byte[] stamped = Arrays.copyOfRange(key.array(), key.offset(), key.offset() + length);
    ByteBuffer.wrap(stamped).putLong(offset, version).putShort(offset + 8, (short) 0);
    return Bytes.of(stamped);
  }
}
