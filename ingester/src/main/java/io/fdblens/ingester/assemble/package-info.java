/** Follows the buffer, joins chunks into records and notices what is missing. */
@NullMarked
package io.fdblens.ingester.assemble;

import org.jspecify.annotations.NullMarked;
