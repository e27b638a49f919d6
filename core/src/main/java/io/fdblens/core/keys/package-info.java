/** Keys as people read and type them. */
@NullMarked
package io.fdblens.core.keys;

import org.jspecify.annotations.NullMarked;
