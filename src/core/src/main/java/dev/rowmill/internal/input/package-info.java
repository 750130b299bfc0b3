/**
 * The files that Rowmill reads: finding them, indexing them into chunks, and reading lines and
 * values from those.
 */
@NullMarked
package dev.rowmill.internal.input;

import org.jspecify.annotations.NullMarked;
