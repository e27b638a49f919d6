/** Turns what people type or paste into the filters into the values that the views take. */
@NullMarked
package io.fdblens.cli.filter;

import org.jspecify.annotations.NullMarked;
