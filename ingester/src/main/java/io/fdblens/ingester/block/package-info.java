/** ClickHouse's binary formats: Native blocks, and answers read as they arrive. */
@NullMarked
package io.fdblens.ingester.block;

import org.jspecify.annotations.NullMarked;
