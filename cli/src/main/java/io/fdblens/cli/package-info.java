/** The fdblens command. */
@NullMarked
package io.fdblens.cli;

import org.jspecify.annotations.NullMarked;
