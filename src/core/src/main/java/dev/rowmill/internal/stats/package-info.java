/**
 * The exact statistics of a spec's tables, counted from keys where keys decide them, without
 * encoding a row.
 */
@NullMarked
package dev.rowmill.internal.stats;

import org.jspecify.annotations.NullMarked;
