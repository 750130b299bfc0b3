/** Arrow's IPC stream and file: the schema of a table, and its record batches. */
@NullMarked
package dev.rowmill.internal.arrow;

import org.jspecify.annotations.NullMarked;
