/** Breaks a live system again and again, and then audits the history that it kept. */
@NullMarked
package io.fdblens.sandbox.drill;

import org.jspecify.annotations.NullMarked;
