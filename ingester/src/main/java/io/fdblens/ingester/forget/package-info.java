/** Erases stored history on request. */
@NullMarked
package io.fdblens.ingester.forget;

import org.jspecify.annotations.NullMarked;
