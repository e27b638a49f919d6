/**
 * Learns from traffic which parts of keys are names and which are ids. docs/keys.md has the rules.
 */
@NullMarked
package io.fdblens.ingester.pattern;

import org.jspecify.annotations.NullMarked;
