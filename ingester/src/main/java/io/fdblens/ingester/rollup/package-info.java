/** Sums a batch into the rows of its rollups. */
@NullMarked
package io.fdblens.ingester.rollup;

import org.jspecify.annotations.NullMarked;
