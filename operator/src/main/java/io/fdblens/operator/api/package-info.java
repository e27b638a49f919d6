/** The ProfileAnalyzer resource and its status. */
@NullMarked
package io.fdblens.operator.api;

import org.jspecify.annotations.NullMarked;
