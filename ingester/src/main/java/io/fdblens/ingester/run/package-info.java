/** The ingester's loop, and its status, heartbeats and metrics. Start at {@code Ingester}. */
@NullMarked
package io.fdblens.ingester.run;

import org.jspecify.annotations.NullMarked;
