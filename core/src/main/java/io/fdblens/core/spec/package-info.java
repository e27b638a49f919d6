/**
 * The spec of a ProfileAnalyzer, which is also the ingester's configuration, and its one checker.
 */
@NullMarked
package io.fdblens.core.spec;

import org.jspecify.annotations.NullMarked;
