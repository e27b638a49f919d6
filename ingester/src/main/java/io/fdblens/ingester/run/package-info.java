/** Drives the steps from source to ClickHouse, and tells how it is going. */
@NullMarked
package io.fdblens.ingester.run;

import org.jspecify.annotations.NullMarked;
