/** Finds the range and the commit that each conflict was lost to. */
@NullMarked
package io.fdblens.ingester.blame;

import org.jspecify.annotations.NullMarked;
