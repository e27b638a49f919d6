/** The reconcilers, and everything else that talks to Kubernetes and ClickHouse. */
@NullMarked
package io.fdblens.operator.reconcile;

import org.jspecify.annotations.NullMarked;
