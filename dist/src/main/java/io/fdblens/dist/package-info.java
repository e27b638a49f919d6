/** Holds no code. Jib builds an image only for a module that has classes. */
@NullMarked
package io.fdblens.dist;

import org.jspecify.annotations.NullMarked;
