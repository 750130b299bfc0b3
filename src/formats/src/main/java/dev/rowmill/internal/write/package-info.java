/**
 * Whole files in a format: any range of rows, the one ordered stream, and their sizes beforehand.
 */
@NullMarked
package dev.rowmill.internal.write;

import org.jspecify.annotations.NullMarked;
