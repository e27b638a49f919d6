/** Stands in for a kubelet: runs the containers of pods as local processes. */
@NullMarked
package io.fdblens.sandbox.pods;

import org.jspecify.annotations.NullMarked;
