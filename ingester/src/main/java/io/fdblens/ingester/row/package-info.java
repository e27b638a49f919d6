/** An attempt as it is stored, and its encoding for the attempts table. */
@NullMarked
package io.fdblens.ingester.row;

import org.jspecify.annotations.NullMarked;
