/** Row numbers to column batches: turns each column's distribution, domain and nulls into steps. */
@NullMarked
package dev.rowmill.internal.generate;

import org.jspecify.annotations.NullMarked;
