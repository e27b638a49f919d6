/** Made-up applications with known incidents, on which the findings and the gate are scored. */
@NullMarked
package io.fdblens.sandbox.incident;

import org.jspecify.annotations.NullMarked;
