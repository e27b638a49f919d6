/** Pure functions from observations to verdicts and a status. */
@NullMarked
package io.fdblens.operator.status;

import org.jspecify.annotations.NullMarked;
