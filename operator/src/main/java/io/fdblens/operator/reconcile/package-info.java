/** The reconciler, and all that talks to Kubernetes and ClickHouse. */
@NullMarked
package io.fdblens.operator.reconcile;

import org.jspecify.annotations.NullMarked;
