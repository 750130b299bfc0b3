/**
 * Row numbers to column batches: joins each column's distribution, domain and nulls into one
 * source.
 */
@NullMarked
package dev.rowmill.internal.generate;

import org.jspecify.annotations.NullMarked;
