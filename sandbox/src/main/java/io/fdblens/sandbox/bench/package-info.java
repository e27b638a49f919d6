/** The benchmarks of docs/performance.md, and the plain layout that they are compared with. */
@NullMarked
package io.fdblens.sandbox.bench;

import org.jspecify.annotations.NullMarked;
