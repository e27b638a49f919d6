/** The shipped Grafana queries and ClickHouse roles, in a form that can be run locally. */
@NullMarked
package io.fdblens.sandbox.grafana;

import org.jspecify.annotations.NullMarked;
