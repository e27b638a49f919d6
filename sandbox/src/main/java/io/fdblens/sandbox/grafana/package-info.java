/** Builds the Grafana dashboards, and expands their queries as Grafana would. */
@NullMarked
package io.fdblens.sandbox.grafana;

import org.jspecify.annotations.NullMarked;
