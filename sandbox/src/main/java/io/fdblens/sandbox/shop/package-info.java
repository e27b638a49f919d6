/** A load generator that plays a small shop on FoundationDB. */
@NullMarked
package io.fdblens.sandbox.shop;

import org.jspecify.annotations.NullMarked;
