/** The operator's process, and the offline check of resources. */
@NullMarked
package io.fdblens.operator;

import org.jspecify.annotations.NullMarked;
