/** Reads FoundationDB's keys, from a live cluster or a capture file. */
@NullMarked
package io.fdblens.ingester.source;

import org.jspecify.annotations.NullMarked;
