/** Pure functions from observations to check results and a status. */
@NullMarked
package io.fdblens.operator.status;

import org.jspecify.annotations.NullMarked;
