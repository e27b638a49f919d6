package io.fdblens.ingester.rollup;

import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.decode.EventType;

/** Committed mutations, at the start of their commit. */
public final class MutationRollup extends Rollup {
  private final Measure.Sum bytes = sum("bytes");

  public MutationRollup() {
    super("label", "mutation_type");
  }

  @Override
  void add(NativeBlock block) {
    Attempts attempts = new Attempts(block);
    Cursor outcomes = block.values("committed");
    Cursor events = block.lengths("op_type");
    Cursor eventTypes = block.values("op_type");
    Cursor offsets = block.values("op_offset_us");
    Cursor mutations = block.lengths("mutation_type");
    Cursor types = block.values("mutation_type");
    Cursor labels = block.values("mutation_label");
    Cursor keys = block.values("mutation_key");
    Cursor ends = block.values("mutation_end");
    Cursor sizes = block.values("mutation_size");
    for (int row = 0; row < block.rows(); row++) {
      long start = attempts.next();
      long commit = start;
      for (int left = events.length(); left > 0; left--) {
        long at = start + offsets.u32();
        commit = eventTypes.u8() == EventType.COMMIT.code() ? at : commit;
      }
      boolean committed = outcomes.bool();
      for (int left = mutations.length(); left > 0; left--) {
        int type = types.u8();
        int label = labels.u16();
        long size = keys.string().length() + ends.string().length() + sizes.u32();
        if (committed) {
          bytes.add(count(commit, label, type, 0, 0), size);
        }
      }
    }
  }
}
