/** ClickHouse's Native format, written and read. */
@NullMarked
package io.fdblens.ingester.block;

import org.jspecify.annotations.NullMarked;
