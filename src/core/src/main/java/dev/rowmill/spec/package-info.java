/**
 * What to generate: an immutable description of tables that is valid once constructed, and the
 * parsers that make one.
 */
@NullMarked
package dev.rowmill.spec;

import org.jspecify.annotations.NullMarked;
