/** Real servers on loopback, for the demo, the tests and the benchmarks. */
@NullMarked
package io.fdblens.sandbox;

import org.jspecify.annotations.NullMarked;
