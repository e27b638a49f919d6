/** Pure functions from a resource and its inputs to Kubernetes objects. */
@NullMarked
package io.fdblens.operator.objects;

import org.jspecify.annotations.NullMarked;
