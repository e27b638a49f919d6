/** Seeded captures of any size, as varied as recorded ones. */
@NullMarked
package io.fdblens.sandbox.traffic;

import org.jspecify.annotations.NullMarked;
