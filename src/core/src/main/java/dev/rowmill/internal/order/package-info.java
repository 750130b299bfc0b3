/**
 * Partitions and order. Keys are functions of the row number, so only row numbers are ever grouped
 * or sorted, and each file is generated at its list of them.
 */
@NullMarked
package dev.rowmill.internal.order;

import org.jspecify.annotations.NullMarked;
