/**
 * The join of parts' keys with the pages of mapping tables, apart from any engine: its layout, and
 * what each step sends.
 */
@NullMarked
package dev.rowmill.internal.join;

import org.jspecify.annotations.NullMarked;
