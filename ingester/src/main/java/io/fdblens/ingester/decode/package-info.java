/** Turns a record's bytes into events. */
@NullMarked
package io.fdblens.ingester.decode;

import org.jspecify.annotations.NullMarked;
