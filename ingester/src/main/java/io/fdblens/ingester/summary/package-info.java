/** Sums a batch's attempts into the rows of the summaries table. */
@NullMarked
package io.fdblens.ingester.summary;

import org.jspecify.annotations.NullMarked;
