/** Writes the buffer out without ClickHouse: as JSON Lines, or as a capture file. */
@NullMarked
package io.fdblens.ingester.export;

import org.jspecify.annotations.NullMarked;
