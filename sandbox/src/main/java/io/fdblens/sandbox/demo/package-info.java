/** Runs the whole system locally, and shows what it finds. */
@NullMarked
package io.fdblens.sandbox.demo;

import org.jspecify.annotations.NullMarked;
