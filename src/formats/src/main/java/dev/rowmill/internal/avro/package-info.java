/** Avro's schema of a table, and its binary encoding of cells. */
@NullMarked
package dev.rowmill.internal.avro;

import org.jspecify.annotations.NullMarked;
