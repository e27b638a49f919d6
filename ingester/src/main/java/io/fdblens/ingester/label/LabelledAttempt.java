package io.fdblens.ingester.label;

import io.fdblens.ingester.decode.Mutation;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The result of labelling one attempt: its keys, without any tenant's prefix, each beside its
 * label's id. The labeler reuses one instance, so it is valid only until the next attempt.
 */
public final class LabelledAttempt {
  public final IntArrayList eventLabels = new IntArrayList();

  /** The events whose keys are also one of the read conflict ranges. */
  public final BitSet eventIsRange = new BitSet();

  /** For a later fetch of a scan, the index of its first fetch. For other events, their own. */
  public final IntArrayList eventFirstFetch = new IntArrayList();

  /** How a configured template reads each event's key or range. Empty where none applies. */
  public final Texts eventTexts = new Texts();

  public final List<Mutation> mutations = new ArrayList<>();
  public final IntArrayList mutationLabels = new IntArrayList();
  public final Texts mutationTexts = new Texts();

  /** The mutations whose keys are also one of the write conflict ranges. */
  public final BitSet mutationIsRange = new BitSet();

  /** The read conflict ranges that repeat no event. */
  public final List<Range> reads = new ArrayList<>();

  public final IntArrayList readLabels = new IntArrayList();
  public final Texts readTexts = new Texts();

  /** The write conflict ranges that repeat no mutation. */
  public final List<Range> writes = new ArrayList<>();

  public final IntArrayList writeLabels = new IntArrayList();

  /** What the attempt wrote most, or else read most. */
  public int label;

  public int shape;

  /** The id of the transaction's name, or 0 if it has none. */
  public int name;

  public int directoryReads;
  public int wideClears;

  /** Texts by index. Without templates all are empty, and then none is stored. */
  public static final class Texts {
    private final List<Bytes> stored = new ArrayList<>();

    public Bytes get(int index) {
      return index < stored.size() ? stored.get(index) : Bytes.EMPTY;
    }

    /** Indexes must come in ascending order. */
    void set(int index, Bytes text) {
      if (!text.isEmpty()) {
        stored.addAll(Collections.nCopies(index - stored.size(), Bytes.EMPTY));
        stored.add(text);
      }
    }

    void clear() {
      stored.clear();
    }
  }

  void clear() {
    eventLabels.clear();
    eventIsRange.clear();
    eventFirstFetch.clear();
    eventTexts.clear();
    mutationTexts.clear();
    readTexts.clear();
    mutations.clear();
    mutationLabels.clear();
    mutationIsRange.clear();
    reads.clear();
    readLabels.clear();
    writes.clear();
    writeLabels.clear();
    label = Label.NONE;
    directoryReads = 0;
    wideClears = 0;
  }
}
