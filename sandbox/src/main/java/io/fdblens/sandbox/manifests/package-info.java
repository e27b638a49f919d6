/** Generates the CRD and the Kustomize base. */
@NullMarked
package io.fdblens.sandbox.manifests;

import org.jspecify.annotations.NullMarked;
