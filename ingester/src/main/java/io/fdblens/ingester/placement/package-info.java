/**
 * Keeps the history of the shard map, the storage servers, and the load that the cluster counts.
 */
@NullMarked
package io.fdblens.ingester.placement;

import org.jspecify.annotations.NullMarked;
