/**
 * Gives an attempt's keys their labels, gives the attempt its shape and its transaction name, and
 * finds the rate that it was sampled at. Start at {@code Labeler}.
 *
 * <p>A <em>label</em> is a pair of a place (the prefix that users see) and a pattern. Rows store
 * only the ids of labels, shapes and transaction names. A {@code StoredName} says what an id is
 * called, and is stored apart from the rows so that it can change.
 */
@NullMarked
package io.fdblens.ingester.label;

import org.jspecify.annotations.NullMarked;
