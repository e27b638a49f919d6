/** The connection to ClickHouse, the schema and the heartbeat. */
@NullMarked
package io.fdblens.core.clickhouse;

import org.jspecify.annotations.NullMarked;
