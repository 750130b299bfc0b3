/**
 * Row numbers to column batches: joins each column's distribution, domain and nulls into one
 * source.
 */
@NullMarked
package dev.rowmill.generate;

import org.jspecify.annotations.NullMarked;
