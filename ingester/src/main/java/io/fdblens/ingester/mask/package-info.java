/** Replaces the ids in keys under masked prefixes by keyed hashes. */
@NullMarked
package io.fdblens.ingester.mask;

import org.jspecify.annotations.NullMarked;
