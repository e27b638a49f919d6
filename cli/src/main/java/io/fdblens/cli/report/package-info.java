/** Asks the schema's views and writes the answers as text, JSON or HTML. */
@NullMarked
package io.fdblens.cli.report;

import org.jspecify.annotations.NullMarked;
