/** Reads and writes the spec language, and reads colspecs. */
@NullMarked
package dev.rowmill.internal.language;

import org.jspecify.annotations.NullMarked;
