/** Makes records and captures for tests and benchmarks. It shares no code with their readers. */
@NullMarked
package io.fdblens.testing;

import org.jspecify.annotations.NullMarked;
