/** Measures the operator with many resources. */
@NullMarked
package io.fdblens.sandbox.fleet;

import org.jspecify.annotations.NullMarked;
