/** Commits batches to ClickHouse exactly once, and restores what they recorded. */
@NullMarked
package io.fdblens.ingester.write;

import org.jspecify.annotations.NullMarked;
