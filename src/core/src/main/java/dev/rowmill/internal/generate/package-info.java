/** Compiles a table's batches. */
@NullMarked
package dev.rowmill.internal.generate;

import org.jspecify.annotations.NullMarked;
