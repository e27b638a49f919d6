package io.fdblens.ingester.write;

import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.traffic.Estimates;
import java.util.Map;

/**
 * One insert into the summaries table, which takes it from one checkpoint to the next.
 *
 * @param estimates what its rows add up to, by the id of the transaction's name
 */
public record Summary(
    Checkpoint previous,
    Checkpoint checkpoint,
    NativeBlock rows,
    Map<Integer, Estimates> estimates) {}
