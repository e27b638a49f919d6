/** Keeps running estimates of the cluster's traffic, for Prometheus. */
@NullMarked
package io.fdblens.ingester.traffic;

import org.jspecify.annotations.NullMarked;
