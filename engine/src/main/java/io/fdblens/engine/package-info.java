/** Runs a private ClickHouse, and other child processes that never outlive their parent. */
@NullMarked
package io.fdblens.engine;

import org.jspecify.annotations.NullMarked;
