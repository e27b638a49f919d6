package io.fdblens.ingester.write;

import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.row.AttemptBlock;
import io.fdblens.ingester.source.Bytes;

/** All that a batch's two inserts send. */
public record Batch(
    Manifest manifest, NativeBlock rows, AttemptBlock.Largest largest, Summary summary) {
  public static Batch of(Manifest manifest, AttemptBlock attempts, Summary summary) {
    return new Batch(
        manifest, attempts.finish(Bytes.of(Json.write(manifest))), attempts.largest(), summary);
  }

  /** Call it once the batch is stored, so that the next one can use its memory. */
  public void release() {
    rows.release();
    summary.rows().release();
  }

  public long bytes() {
    return rows.size() + summary.rows().size();
  }
}
