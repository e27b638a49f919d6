package io.fdblens.ingester.write;

import io.fdblens.ingester.block.NativeBlock;

/** One insert into the summaries table, which leads from one checkpoint to the next. */
public record Summary(Checkpoint previous, Checkpoint checkpoint, NativeBlock rows) {}
