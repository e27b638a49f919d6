/** What the operator and the ingester share. */
@NullMarked
package io.fdblens.core;

import org.jspecify.annotations.NullMarked;
