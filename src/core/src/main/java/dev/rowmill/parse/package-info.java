/** Reads colspecs and spec files, and the files that they name, into a checked spec. */
@NullMarked
package dev.rowmill.parse;

import org.jspecify.annotations.NullMarked;
