/** Names an attempt's keys and its shape, and finds the rate that it was sampled at. */
@NullMarked
package io.fdblens.ingester.label;

import org.jspecify.annotations.NullMarked;
